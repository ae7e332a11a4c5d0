import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { mapPoint, rotation } from "#protocol/matrix";
import { areaVector } from "#protocol/vector";
import { readObj, writeObj } from "./obj.ts";
import { boxMesh, bytesOf, nakedEdges, surfaceOf, volumeOf } from "./test-kit.ts";
import { triangulate } from "./triangulate.ts";

const read = (text) => readObj(bytesOf(text));
const square = "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\n";

describe("OBJ", () => {
  it("reads every form of index, comments and continued lines", () => {
    const { parts, curves } = read(`${square}vt 0 0\nf 1/1 2//1 \\\r\n 3/1/1 # half\nf -4 -2 -1\nl 1 2 3 1`);
    expect(surfaceOf(parts[0].mesh)).toBe(4);
    expect(curves[0].curve.segments.map(({ to }) => to)).toEqual([
      [2, 0, 0],
      [2, 2, 0],
      [0, 0, 0],
    ]);
  });

  it("makes a part of each object and group, and gathers a group that comes back", () => {
    const { parts } = read(
      `${square}g a\nf 1 2 3\ng b\nf 1 2 3\ng a\nf 1 3 4\no door\ng knob\nf 1 2 3\no door\nf 1 2 3`,
    );
    expect(parts.map(({ name, mesh }) => [name, surfaceOf(mesh)])).toEqual([
      ["a", 4],
      ["b", 2],
      ["door/knob", 2],
      ["door_2", 2],
    ]);
  });

  it("fills concave faces exactly, in any plane", () => {
    const radii = fc.array(fc.integer({ min: 1, max: 20 }), { minLength: 4, maxLength: 30 });
    fc.assert(
      fc.property(radii, fc.integer({ min: 0, max: 359 }), (lengths, tilt) => {
        const step = (2 * Math.PI) / lengths.length;
        const points = lengths.map((r, i) =>
          mapPoint(rotation([1, 2, 0], tilt), [r * Math.cos(i * step), r * Math.sin(i * step), 5]),
        );
        const area = lengths.reduce((sum, r, i) => sum + (r * lengths.at(i - 1) * Math.sin(step)) / 2, 0);
        const { mesh } = read(
          `${points.map((p) => `v ${p.join(" ")}\n`).join("")}f ${points.map((_, i) => i + 1).join(" ")}`,
        ).parts[0];
        expect(surfaceOf(mesh)).toBeCloseTo(area, 6);
        expect(volumeOf(mesh)).toBeCloseTo((5 * area) / 3, 6);
      }),
      { seed: 1 },
    );
  });

  it("leaves no crack where vertices of a face lie in line", () => {
    const ring = (x, y, size) =>
      [
        [0, 0],
        [1, 0],
        [2, 0],
        [2, 1],
        [2, 2],
        [1, 2],
        [0, 2],
        [0, 1],
      ].map(([i, j]) => [x + i * size, y + j * size, 0]);
    const holes = [2, 6, 10, 14].flatMap((x) => [2, 6, 10].map((y) => ring(x, y, 1).reverse()));
    const points = [ring(0, 0, 10), ...holes].flat();
    const mesh = { positions: points.flat(), triangles: triangulate(ring(0, 0, 10), holes) };
    expect(surfaceOf(mesh)).toBe(areaVector(ring(0, 0, 10))[2] - 12 * 4);
    expect(nakedEdges(mesh)).toBe(points.length);
  });

  it("names the cause of bad data", () => {
    expect(() => read(`${square}f 1 2 9`)).toThrow("line 5: there is no vertex 9");
    expect(() => read(`${square}f 1 2`)).toThrow("at least 3");
    expect(() => read("v 1 2")).toThrow("line 1: a number is missing");
    expect(() => read("v 1 2 nan")).toThrow('"nan"');
    expect(() => read("")).toThrow("no OBJ faces");
  });

  it("reads back what it wrote, with names that stay text", () => {
    const oak = { name: "oak\nKd 9", color: "#ff8000", opacity: 0.5 };
    const parts = [
      { name: "a\nv 9 9 9\\", mesh: boxMesh(10, 20, 30), material: oak },
      { name: "#b", mesh: boxMesh(10, 10, 10) },
    ];
    const { obj, mtl } = writeObj(parts, 10, "x.mtl");
    expect(read(obj).parts.map(({ name, mesh }) => [name, Math.round(volumeOf(mesh))])).toEqual([
      ["a v 9 9 9_", 6],
      ["_b", 1],
    ]);
    expect(obj.match(/^(usemtl|mtllib).*/gm)).toEqual(["mtllib x.mtl", "usemtl oak_Kd_9", "usemtl default"]);
    expect(mtl).toContain("newmtl oak_Kd_9\nKd 1 0.501960784 0\nd 0.5\n");
    expect(writeObj(parts.slice(1), 1, "x.mtl").mtl).toBeUndefined();
  });
});
