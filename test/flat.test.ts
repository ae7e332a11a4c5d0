import { readFileSync } from "node:fs";
import { beforeEach, expect, test } from "vitest";
import { Probe } from "../server/src/conformance/probe.ts";
import { NEMA_17, NEMA_17_VOLUME } from "../server/src/conformance/solids.ts";
import { start } from "./support/client.ts";

const relay = await start();
const probe = new Probe(relay.call);
beforeEach(() => probe.clear());

/** Exports as DXF, and gives the curves that the file reads back as. */
async function roundTrip(args = {}) {
  const written = await relay.call("export_scene", { format: "dxf", overwrite: true, ...args });
  await probe.clear();
  return { ...written, curves: (await relay.call("import_file", { path: written.path })).entities };
}
const lengths = (curves) => curves.map(({ length }) => length).sort((a, b) => a - b);
const near = (values) => values.map((value) => expect.closeTo(value, 3));

test("a plate in any pose lies flat with true arcs, in the call's units", async () => {
  await relay.call("make_plate_with_holes", { name: "mount", ...NEMA_17 });
  await relay.call("fillet_edges", { id: "mount", radius: 4 });
  await relay.call("transform_component", {
    id: "mount",
    rotate: { angle: 37, axis: [1, 2, 3] },
    move_by: [500, 0, 90],
  });
  const { curves, notes, file_units } = await roundTrip({ units: "in" });
  expect([notes, file_units]).toEqual([[], "in"]);
  expect(lengths(curves)).toEqual(near([...Array(4).fill(3.4 * Math.PI), 22.5 * Math.PI, 4 * 34 + 8 * Math.PI]));
  expect(curves.map(({ size }) => size)).toContainEqual(near([42, 42, 0]));
});

test("a DXF profile is extruded back into the same plate", async () => {
  await relay.call("make_plate_with_holes", NEMA_17);
  const { curves } = await roundTrip();
  const solid = await relay.call("create_shape", {
    type: "extrude",
    profile: [{ type: "curves", ids: curves.map(({ id }) => id) }],
    distance: 6,
  });
  expect(solid.volume).toBeCloseTo(NEMA_17_VOLUME, 3);
});

test("boards that stand over each other are set out apart", async () => {
  await probe.box("shelf", [300, 200, 18]);
  await relay.call("copy_component", { id: "shelf", count: 3, move_by: [0, 0, 100] });
  await probe.box("side", [18, 200, 400], [-18, 0, 0]);
  const { curves } = await roundTrip();
  expect(lengths(curves)).toEqual([1000, 1000, 1000, 1200]);
  expect((await relay.call("measure", { clearance: 5 })).clear).toBe(true);
});

test("a pocket is never cut through, and a chamfer does not shrink the outline", async () => {
  await probe.box("plate", [100, 60, 10]);
  for (const [side, x] of [
    ["top", 20],
    ["bottom", 50],
  ])
    await relay.call("create_holes", { id: "plate", diameter: 10, depth: 7, side, points: [[x, 30]] });
  await relay.call("create_holes", { id: "plate", diameter: 4, points: [[80, 30]] });
  for (const edges of ["top", "bottom"]) await relay.call("chamfer_edges", { id: "plate", distance: 1, edges });
  const { curves, notes } = await roundTrip();
  expect(lengths(curves.filter(({ tag }) => tag !== "POCKETS"))).toEqual(near([4 * Math.PI, 320]));
  expect(notes).toEqual([expect.stringContaining("partial depth")]);
});

test("a part that is not flat is refused, and a section of it is drawn to true size", async () => {
  await relay.call("create_component", { type: "sphere", name: "ball", diameter: 10 });
  expect((await relay.fails("export_scene", { format: "svg" })).message).toMatch(/"ball" is not a flat part/);
  const section = { origin: [0, 3, 0], normal: [0, 1, 0] };
  expect(readFileSync((await relay.call("export_scene", { format: "svg", section })).path, "utf8")).toMatch(
    /width="8(\.\d+)?mm"/,
  );
  expect(lengths((await roundTrip({ section })).curves)).toEqual(near([8 * Math.PI]));
});
