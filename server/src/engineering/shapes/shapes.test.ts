import fc from "fast-check";
import { expect, test } from "vitest";
import { endOf, flatten, polyline } from "#protocol/curves";
import { add, distance, ORIGIN, scale, subtract, unit, Z } from "#protocol/vector";
import { typeface } from "../../tools/sketching/font.ts";
import { splineThrough } from "../spline.ts";
import { frameOf } from "./frame.ts";
import { lettering } from "./lettering.ts";
import { curveFor } from "./outlines.ts";
import { cornered } from "./paths.ts";
import { regionsOf } from "./regions.ts";
import { split } from "./split.ts";

const level = frameOf(ORIGIN, Z);
const seeded = { seed: 5, numRuns: 50 };
const lengthOf = (curve) => flatten(curve, 1e-5).reduce((sum, at, i, all) => sum + (i && distance(at, all[i - 1])), 0);
const square = (width, center = [0, 0]) => ({
  curve: curveFor(level, { type: "rectangle", width, height: width, center }, true),
});
const wavy = fc
  .array(fc.integer({ min: -20, max: 20 }), { minLength: 3, maxLength: 8 })
  .map((ys) => ys.map((y, i) => [10 * i, y, 0]));

test("a spline passes its points with no jump in direction or bending", () => {
  const smooth = fc.property(wavy, fc.boolean(), (points, closed) => {
    const { segments } = splineThrough(points, closed);
    expect(segments.slice(0, points.length - 1).map(({ to }) => to)).toEqual(points.slice(1));
    segments.slice(1).forEach((next, i) => {
      const {
        to: at,
        controls: [far, near],
      } = segments[i];
      expect(distance(unit(subtract(at, near)), unit(subtract(next.controls[0], at)))).toBeLessThan(1e-9);
      const bend = (a, b, chord) => scale(subtract(add(at, b), scale(a, 2)), 1 / chord ** 2);
      const [before, after] = [bend(near, far, distance(points[i], at)), bend(...next.controls, distance(at, next.to))];
      expect(distance(before, after)).toBeLessThan(1e-9);
    });
  });
  fc.assert(smooth, seeded);
});

test("the pieces of a split curve meet on the cutter, and are as long as the whole", () => {
  const whole = fc.property(wavy, fc.integer({ min: 1, max: 19 }), (points, x) => {
    const curve = splineThrough(points, false);
    const pieces = split(
      curve,
      [],
      [
        polyline([
          [x, -999, 0],
          [x, 999, 0],
        ]),
      ],
    );
    for (const piece of pieces.slice(0, -1)) expect(endOf(piece)[0]).toBeCloseTo(x, 3);
    expect(pieces.reduce((sum, piece) => sum + lengthOf(piece), 0)).toBeCloseTo(lengthOf(curve), 3);
  });
  fc.assert(whole, seeded);
});

test("a circle needs two cuts, and then gives two arcs", () => {
  const ring = curveFor(level, { type: "circle", diameter: 2 }, true);
  expect(() => split(ring, [[0, 5, 0]], [])).toThrow(/one piece/);
  const lengths = split(
    ring,
    [
      [0, 5, 0],
      [-5, 0, 0],
    ],
    [],
  ).map(lengthOf);
  expect(lengths.sort()).toEqual([expect.closeTo(Math.PI / 2, 3), expect.closeTo(1.5 * Math.PI, 3)]);
});

test("a corner radius that does not fit is told the most that does", () => {
  expect(() => cornered([ORIGIN, [10, 0, 0], [10, 4, 0]], false, 5)).toThrow(/most that does is 4 mm/);
});

test("nested outlines are holes and islands by turns, in any order, and crossing ones are refused", () => {
  expect(regionsOf([square(4), square(10), square(2), square(7)]).map(({ holes }) => holes.length)).toEqual([1, 1]);
  expect(() => regionsOf([square(10), square(4, [5, 0])])).toThrow(/outlines cross/);
  expect(() => regionsOf([square(10), square(10)])).toThrow(/given twice/);
});

test("letters have their counters as holes, and a missing one is named", async () => {
  const fonts = await typeface();
  const holesIn = (text) =>
    regionsOf(lettering(fonts, text, 10, level).map((curve) => ({ curve, letter: true }))).map(
      ({ holes }) => holes.length,
    );
  expect(holesIn("BФ Ω")).toEqual([2, 2, 0]);
  expect(holesIn("®")).toEqual([1, 1]);
  expect(() => holesIn("a李")).toThrow(/has no "李"/);
});
