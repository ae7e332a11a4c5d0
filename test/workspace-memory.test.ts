import { expect, test } from "vitest";
import { kernelHealth } from "../extensions/embedded-occt/src/kernel/runtime.ts";
import { measureMesh } from "../extensions/embedded-occt/src/mesh-measure.ts";
import { block, cut, fillet, rod } from "./dfm-shapes.ts";
import { embeddedDocument } from "./support/embedded.ts";

const { run, mesh } = await embeddedDocument();
const part = (height, ...steps) =>
  run({ ...block(0, 0, 0, 20, 20, height), as: "part", naming: { name: "part", taken: "replace" } }, ...steps.flat());

test("what the host remembers follows the geometry, not the name or id", async () => {
  for (const [height, bore, corner] of [
    [5, 2, 1],
    [6, 2, 1],
    [6, 3, 1],
    [6, 3, 2],
    [5, 2, 1],
  ]) {
    const rounded = fillet({ parallel: [0, 0, 1] }, corner);
    const [{ volume }] = await part(height, cut(rod([10, 10, -1], [0, 0, 9], bore)), rounded);
    const exact = height * (400 - Math.PI * bore ** 2 - (4 - Math.PI) * corner ** 2);
    expect(volume).toBeCloseTo(exact, 6);
    const [coarse, fine] = [await mesh("part", 0.1), await mesh("part", 0.001)];
    expect(fine.triangles.length).toBeGreaterThan(coarse.triangles.length);
    expect(Math.abs(measureMesh(fine).volume - exact)).toBeLessThan(0.2);
  }
});

test("making and checking solids does not eat the kernel's memory", async () => {
  const before = kernelHealth().heapBytes;
  for (let height = 1; height <= 1000; height++) await part(height);
  expect(kernelHealth().heapBytes).toBe(before);
});
