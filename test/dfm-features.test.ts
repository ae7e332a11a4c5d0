import { describe, expect, test } from "vitest";
import { checkMesh } from "../server/src/engineering/dfm/check.ts";
import { BUILT_IN } from "../server/src/engineering/dfm/rules.ts";
import {
  ASKEW,
  block,
  chamfer,
  circle,
  cut,
  fillet,
  join,
  outline,
  posed,
  prism,
  rectangle,
  rod,
  rulesOf,
  turned,
  workshop,
} from "./dfm-shapes.ts";

const { make, check, checkFacets, mesh } = await workshop();
const UPRIGHT = { parallel: [0, 0, 1] };
const TOP = { farthest: [0, 0, 1] };
const slab = block(0, 0, 0, 60, 40, 12);
const drilled = (points) => cut(turned(points, 10, 20));
const both = async (...steps) => {
  const id = await make(...steps, posed(ASKEW));
  return [await check(id), await checkFacets(id, 0.02)];
};

describe("holes, on true surfaces and on facets", () => {
  const half = (sign) =>
    prism(
      {
        type: "path",
        start: [10, 17.5, -1],
        segments: [
          { type: "arc", via: [10 + 2.5 * sign, 20, -1], to: [10, 22.5, -1] },
          { type: "line", to: [10, 17.5, -1] },
        ],
      },
      20,
    );
  const through = cut(rod([10, 20, -1], [0, 0, 40], 2.5));
  test.each([
    ["through", 1, 7.5, [slab, through]],
    ["blind", 1, 7.5, [slab, cut(rod([10, 20, 5], [0, 0, 20], 2.5))]],
    [
      "counterbored",
      1,
      7.5,
      [
        slab,
        drilled([
          [0, -1],
          [2.5, -1],
          [2.5, 7],
          [5, 7],
          [5, 13],
          [0, 13],
        ]),
      ],
    ],
    [
      "countersunk",
      1,
      7.5,
      [
        slab,
        drilled([
          [0, -1],
          [2.5, -1],
          [2.5, 9],
          [6.5, 13],
          [0, 13],
        ]),
      ],
    ],
    ["cut in two halves", 1, 7.5, [slab, cut(half(1)), cut(half(-1))]],
    [
      "blind from both sides",
      2,
      7.5,
      [slab, cut(rod([10, 20, 8], [0, 0, 9], 2.5)), cut(rod([10, 20, 4], [0, 0, -9], 2.5))],
    ],
    ["through both arms of a fork", 2, 7.5, [slab, through, cut(block(-1, -1, 4, 40, 41, 8))]],
    ["beside a window, which is no edge", 1, 7.5, [slab, through, cut(block(15, 10, -1, 40, 30, 13))]],
    ["beside an open notch, which is", 1, 2.5, [slab, through, cut(block(15, 10, -1, 40, 41, 13))]],
    ["in a boss", 1, 3.5, [slab, join(rod([10, 20, 12], [0, 0, 6], 6)), through]],
    ["in a chamfered plate", 1, 7.5, [slab, chamfer(TOP, 1), through]],
    [
      "beside a bevelled side",
      1,
      5.5,
      [{ op: "extrude", profile: { outer: rectangle(0, 0, 60, 40) }, vector: [4, 0, 4] }, through],
    ],
    [
      "a face groove is none",
      0,
      null,
      [
        slab,
        drilled([
          [4, 9],
          [6, 9],
          [6, 13],
          [4, 13],
        ]),
      ],
    ],
    ["at a slant, whose mouth is no edge", 1, 17.5, [slab, cut(rod([5, 20, -8], [52, 0, 30], 2.5))]],
    [
      "drilled into a tube",
      2,
      7.5,
      [prism(circle(0, 0, 12), 40, [circle(0, 0, 9)]), cut(rod([0, 0, 10], [20, 0, 0], 2.5))],
    ],
    ["a bore over 14 mm holds no fastener", 1, null, [slab, cut(rod([10, 20, -1], [0, 0, 20], 7.5))]],
  ])("%s", async (_, holes, gap, steps) => {
    for (const { measured } of await both(...steps))
      expect(measured).toMatchObject({ holes, min_hole_to_edge_mm: gap });
  });

  test.each([
    [8, 2.76, ["hole_to_edge"]],
    [4, 3.8, []],
  ])("a NEMA 17 mount with R%d corners", async (radius, gap, failed) => {
    const holes = [-15.5, 15.5].flatMap((x) => [circle(x, -15.5, 1.7), circle(x, 15.5, 1.7)]);
    const plate = prism(rectangle(-21, -21, 21, 21), 6, [...holes, circle(0, 0, 11.25)]);
    for (const report of await both(plate, fillet(UPRIGHT, radius))) {
      expect(report.measured).toEqual({ min_wall_mm: gap, min_hole_to_edge_mm: gap, holes: 5 });
      expect(report.violations.map(({ rule, count }) => [rule, count])).toEqual(failed.map((rule) => [rule, 4]));
      expect(report.advice).toEqual([]);
    }
  });

  test("one diameter from the edge passes, and a hundredth less does not", async () => {
    for (const report of await both(slab, cut(rod([7.5, 20, -1], [0, 0, 20], 2.5)))) expect(report.pass).toBe(true);
    for (const report of await both(slab, cut(rod([7.49, 20, -1], [0, 0, 20], 2.5)))) {
      expect(report.violations).toMatchObject([{ rule: "hole_to_edge", measured: 4.99, limit: 5 }]);
    }
  });

  test("a hole that just breaks out of the side fails", async () => {
    for (const report of await both(slab, cut(rod([2.45, 20, -1], [0, 0, 20], 2.5)))) {
      expect(report.violations).toContainEqual(expect.objectContaining({ rule: "hole_to_edge", measured: 0 }));
    }
  });

  test("a deep hole is advice", async () => {
    for (const report of await both(slab, cut(rod([10, 20, -1], [0, 0, 20], 0.75)))) {
      expect(report).toMatchObject({ pass: true, advice: [{ rule: "hole_depth", measured: 8, limit: 5 }] });
    }
  });

  test("many different faults make a short list that still counts them all", async () => {
    const holes = Array.from({ length: 30 }, (_, i) => circle(10 + 10 * i, 3.6 + i / 20, 2));
    const { violations } = await check(await make(prism(rectangle(0, 0, 320, 40), 6, holes)));
    expect(violations).toHaveLength(4);
    expect(violations[0]).toMatchObject({ measured: 1.6, count: 1 });
    expect(violations.reduce((sum, { count }) => sum + count, 0)).toBe(30);
  });
});

describe("corners", () => {
  const pocket = cut(block(10, 10, 4, 50, 30, 13));
  test.each([
    ["outside", (radius) => [slab, fillet(UPRIGHT, radius)]],
    ["inside", (radius) => [slab, pocket, fillet({ ...UPRIGHT, convex: false }, radius)]],
    ["round a disc", (radius) => [prism(circle(0, 0, 10), 6), fillet(TOP, radius)]],
  ])("a radius %s fails below 0.5 mm", async (_, build) => {
    for (const { violations } of await both(...build(0.3)))
      expect(violations).toMatchObject([{ rule: "fillet", measured: 0.3 }]);
    for (const { violations } of await both(...build(0.5))) expect(violations).toEqual([]);
  });

  test("a pocket's four upright corners are advice, and an open step is not", async () => {
    for (const report of await both(slab, pocket)) {
      expect(report).toMatchObject({ pass: true, advice: [{ rule: "sharp_inside_corner", count: 4 }] });
    }
    for (const report of await both(slab, cut(block(30, -1, 6, 61, 41, 13)))) expect(report.advice).toEqual([]);
  });
});

describe("processes", () => {
  test("a 1 mm wall can be printed but not milled", async () => {
    const id = await make(slab, cut(block(1, 5, 3, 50, 30, 13)));
    expect([(await check(id)).pass, (await check(id, "printing")).pass]).toEqual([false, true]);
  });

  test("sheet cutting takes thin stock, and refuses pockets and holes that are small for it", async () => {
    const failed = async (...steps) => rulesOf((await check(await make(...steps, posed(ASKEW)), "sheet")).violations);
    expect(
      await failed(
        prism(
          outline([
            [0, 0],
            [50, 0],
            [30, 40],
          ]),
          0.8,
          [circle(28, 15, 2)],
        ),
      ),
    ).toEqual([]);
    expect(await failed(slab, cut(block(10, 10, 8, 50, 30, 13)))).toEqual(["flat_profile"]);
    expect(await failed(slab, cut(rod([20, 20, -1], [0, 0, 20], 2)))).toEqual(["small_hole"]);
  });
});

describe("meshes", () => {
  const report = (positions, triangles) => checkMesh({ positions, triangles }, BUILT_IN.get("milling")).report;
  test("an open one cannot pass, and one that is inside out is read the right way round", async () => {
    const { positions, triangles } = await mesh(await make(slab, cut(block(10, 10, 1.2, 50, 30, 13))), 0.1);
    expect(report(positions, triangles.slice(3))).toMatchObject({
      pass: false,
      violations: [{ rule: "not_solid", count: 3 }],
    });
    expect(report(positions, triangles.toReversed()).measured.min_wall_mm).toBe(1.2);
  });

  test("blocks that share only an edge have no wall there", async () => {
    const id = await make(block(0, 0, 0, 9, 9, 9), join(block(9, 9, 0, 18, 18, 9)));
    expect((await checkFacets(id)).violations).toMatchObject([{ rule: "min_wall", measured: 0 }]);
  });
});
