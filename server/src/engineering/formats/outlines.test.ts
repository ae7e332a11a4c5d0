import { describe, expect, it } from "vitest";
import { polyline } from "#protocol/curves";
import { MM_PER_UNIT } from "#protocol/units";
import { readDxf } from "./dxf-read.ts";
import { writeDxf } from "./dxf-write.ts";
import { reversed } from "./segments.ts";
import { writeSvg } from "./svg.ts";
import { areaOf, bytesOf } from "./test-kit.ts";

const arch = {
  type: "path",
  start: [0, 0, 0],
  segments: [
    { type: "line", to: [254, 0, 0] },
    { type: "arc", via: [127, 127, 0], to: [0, 0, 0] },
  ],
};
const hole = { type: "circle", centre: [127, 50, 0], normal: [0, 0, -1], radius: 12.7 };
const outlines = [{ name: "arch", layer: "Tür 1/2\n0", loops: [arch, hole] }];

describe("writing DXF", () => {
  it.each(Object.keys(MM_PER_UNIT))("keeps true arcs, either way round, and states its units: %s", (units) => {
    for (const loop of [arch, reversed(arch)]) {
      const { curves, mmPerUnit } = readDxf(bytesOf(writeDxf([{ ...outlines[0], loops: [loop, hole] }], units)));
      expect(mmPerUnit).toBe(MM_PER_UNIT[units]);
      const { via } = curves[0].curve.segments.find(({ type }) => type === "arc");
      for (const value of via.slice(0, 2)) expect(value * mmPerUnit).toBeCloseTo(127, 5);
      expect(curves[1].curve.radius * mmPerUnit).toBeCloseTo(12.7, 5);
      expect(curves.map(({ tag }) => tag)).toEqual(["Tür 1_2 0", "Tür 1_2 0"]);
    }
  });

  it("flattens a parabola to 0.01 mm, and leaves an open path open", () => {
    const parabola = { ...arch, segments: [{ type: "bezier", controls: [[50, 100, 0]], to: [100, 0, 0] }] };
    const { curve } = readDxf(bytesOf(writeDxf([{ name: "a", loops: [parabola] }], "mm"))).curves[0];
    expect(curve.segments.at(-1).to).toEqual([100, 0, 0]);
    expect(Math.abs((2 / 3) * 100 * 50 - areaOf(curve))).toBeLessThan(0.01 * 100);
  });
});

describe("writing SVG", () => {
  it("has the true size, with Y flipped", () => {
    const svg = writeSvg(outlines, "in");
    expect(svg).toContain('width="10in" height="5in" viewBox="0 0 10 5"');
    expect(svg).toContain('stroke-width="0.001"');
    expect(svg).toContain('d="M0 5 L10 5 A5 5 0 0 0 5 0 A5 5 0 0 0 0 5 Z M');
    expect(writeSvg([{ name: "a", loops: [reversed(arch)] }], "m")).toMatch(
      /width="254mm" height="127mm".*M0 127 A127 127 0 0 1 127 0/s,
    );
  });

  it("keeps names as text", () => {
    const svg = writeSvg([{ name: '"><script>', layer: "<b>", loops: [hole] }], "mm");
    expect(svg.match(/<\w+/g)).toEqual(["<svg", "<g", "<path", "<title"]);
  });
});

it.each([writeDxf, writeSvg])("refuses curves that do not lie flat, and nothing at all", (write) => {
  for (const loop of [
    { ...hole, normal: [1, 0, 0] },
    polyline([
      [0, 0, 0],
      [1, 0, 1],
    ]),
  ]) {
    expect(() => write([{ name: "side", loops: [loop] }], "mm")).toThrow('"side" has a curve that is not flat');
  }
  expect(() => write([], "mm")).toThrow("no curves");
});
