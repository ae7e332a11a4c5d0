import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { encodeMesh } from "#protocol/mesh";
import { measureMesh } from "../extensions/embedded-occt/src/mesh-measure.ts";
import { readStl } from "../server/src/engineering/formats/stl.ts";
import { embeddedDocument } from "./support/embedded.ts";

const folder = join(process.env.CADRELAY_SHARED, "samples", "solids");
const named = (ending) => readdirSync(folder).filter((file) => ending.test(file));
const document = await embeddedDocument();

test.each(named(/\.ste?p$/))("%s gives closed meshes at 0.02 mm", async (file) => {
  const shape = { format: "step", data: readFileSync(join(folder, file), "latin1") };
  for (const { id, volume } of await document.run({ op: "insert", shape })) {
    expect(measureMesh(await document.mesh(id, 0.02)).volume / volume).toBeCloseTo(1, 2);
  }
});

test.each(named(/\.stl$/))("%s goes out as STEP with its volume, and whole flat faces", async (file) => {
  const [{ mesh }] = readStl(readFileSync(join(folder, file))).parts;
  const [before] = await document.run({ op: "insert", shape: encodeMesh(mesh) });
  const { data } = await document.ask("step", { targets: [before.id] });
  const [after] = await document.run({ op: "insert", shape: { format: "step", data } });
  expect(after.volume / before.volume).toBeCloseTo(1, 5);
  expect(after.faces).toBeLessThan(before.faces / 2);
});
