import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { read3dm } from "./rhino.ts";
import { readStl } from "./stl.ts";
import { nakedEdges, volumeOf } from "./test-kit.ts";

const sample = (name) => readFileSync(join(process.env.CADRELAY_SHARED, "samples", "solids", name));

it("reads an inch STL as a closed mesh with the volume of the same part's STEP file", () => {
  const expected = Number(/^sw_featuretype\.step\t(\S+)/m.exec(sample("expected.tsv").toString())[1]);
  const { mesh } = readStl(sample("featuretype.stl")).parts[0];
  expect(nakedEdges(mesh)).toBe(0);
  expect((volumeOf(mesh) * 25.4 ** 3) / expected).toBeCloseTo(1, 3);
});

it("reads a Rhino model's six Breps as closed meshes that face outwards", async () => {
  const { parts, mmPerUnit } = await read3dm(sample("rhino_logo.3dm"));
  expect(parts.map(({ mesh }) => [nakedEdges(mesh), volumeOf(mesh) > 0])).toEqual(Array(6).fill([0, true]));
  expect(mmPerUnit).toBe(1);
});
