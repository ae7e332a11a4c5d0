import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { start } from "./support/client.ts";

const folder = join(process.env.CADRELAY_SHARED, "samples", "solids");
const [columns, ...lines] = readFileSync(join(folder, "expected.tsv"), "utf8")
  .trim()
  .split("\n")
  .map((line) => line.split("\t"));
const expected = lines.map((cells) =>
  Object.fromEntries(columns.map((column, i) => [column, i ? Number(cells[i]) : cells[i]])),
);

let relay: Awaited<ReturnType<typeof start>>;
beforeAll(async () => {
  relay = await start();
});

function expectMatch(entities, row) {
  const sum = (key) => entities.reduce((total, entity) => total + entity[key], 0);
  expect([entities.length, sum("faces")]).toEqual([row.solids, row.faces]);
  expect(sum("volume") / row.solids_volume_mm3).toBeCloseTo(1, 4);
  expect(sum("area") / row.area_mm2).toBeCloseTo(1, 4);
  for (const [index, axis] of ["x", "y", "z"].entries()) {
    expect(Math.min(...entities.map(({ min }) => min[index]))).toBeCloseTo(row[`${axis}min`], 2);
    expect(Math.max(...entities.map(({ max }) => max[index]))).toBeCloseTo(row[`${axis}max`], 2);
  }
}

test.each(expected)("$file matches native OpenCascade, and again after an export", async (row) => {
  const { entities } = await relay.call("import_file", { path: join(folder, row.file) });
  expectMatch(entities, row);
  const { path } = await relay.call("export_scene", { ids: entities.map(({ id }) => id), path: row.file });
  expectMatch((await relay.call("import_file", { path })).entities, row);
});

test("a STEP file is read the same with a byte order mark and CR LF", async () => {
  const row = expected.find(({ file }) => file === "nist_ftc_11.stp");
  const path = join(relay.root, "RESAVED.STP");
  writeFileSync(path, `\ufeff${readFileSync(join(folder, row.file), "utf8").replace(/\r?\n/g, "\r\n")}`);
  expectMatch((await relay.call("import_file", { path })).entities, row);
});

test("the STL of a part in inches measures as its STEP file does", async () => {
  const { id } = (await relay.call("import_file", { path: join(folder, "featuretype.stl"), units: "in" })).entities[0];
  const { size, volume } = await relay.call("measure", { id });
  expect(size).toEqual([127, 63.5, 34.925].map((mm) => expect.closeTo(mm, 3)));
  expect(volume / expected.find(({ file }) => file === "sw_featuretype.step").volume_mm3).toBeCloseTo(1, 2);
});

test("the main job runs on a real file: import, edit, check, export", async () => {
  const [part] = (await relay.call("import_file", { path: join(folder, "nist_ctc_01_ap242.stp"), name: "nist" }))
    .entities;
  await relay.call("create_component", {
    type: "cylinder",
    name: "drill",
    diameter: 20,
    height: 300,
    position: [-340, 100, -150],
  });
  const drilled = await relay.call("boolean_operation", {
    operation: "difference",
    target_id: "nist",
    tool_ids: ["drill"],
  });
  expect(part.volume - drilled.volume).toBeCloseTo(Math.PI * 100 * 50, 0);
  expect((await relay.call("dfm_check", { id: "nist" })).violations).toEqual([]);
  const { path } = await relay.call("export_step", { id: "nist" });
  expect((await relay.call("import_file", { path })).entities[0].volume / drilled.volume).toBeCloseTo(1, 6);
});
