import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, test } from "vitest";
import { start } from "./support/client.ts";

const { call, fails, home, out } = await start();
const box = (name, dimensions, position = [0, 0, 0]) =>
  call("create_component", { type: "box", name, dimensions, position });
const RULES = join(home, "dfm-rules.json");
const shopRules = (content) => {
  mkdirSync(home, { recursive: true });
  writeFileSync(RULES, typeof content === "string" ? content : JSON.stringify({ version: 1, processes: content }));
};
afterEach(() => rmSync(RULES, { force: true }));
await box("shim", [40, 40, 1]);
await box("slab", [40, 40, 2], [0, 0, 10]);

test("export_step writes nothing until the check passes, and then the solid that it checked", async () => {
  const plate = { length: 42, width: 42, thickness: 6, hole_diameter: 3.4, hole_inset: 5.5, bore_diameter: 22.5 };
  await call("make_plate_with_holes", { name: "mount", ...plate });
  await call("fillet_edges", { id: "mount", radius: 8, edges: "corners" });
  const refusal = await fails("export_step", { id: "mount" });
  expect(refusal).toMatchObject({ error: "DFM_FAILED", violations: [{ rule: "hole_to_edge", measured: 2.76 }] });
  expect(existsSync(join(out, "mount.step"))).toBe(false);
  await call("undo");
  const { volume } = await call("fillet_edges", { id: "mount", radius: 4, edges: "corners" });
  const written = await call("export_step", { id: "mount" });
  expect(written).toMatchObject({ path: join(out, "mount.step"), checked: true, process: "milling" });
  const { entities } = await call("import_file", { path: written.path, name: "back" });
  expect(entities.map((entity) => entity.volume)).toEqual([expect.closeTo(volume, 3)]);
  expect((await fails("export_step", { id: "mount" })).message).toMatch(/already exists/);
});

test("a failed check leaves an earlier file as it was", async () => {
  const { path } = await call("export_step", { id: "shim", process: " Printing" });
  const before = readFileSync(path, "utf8");
  expect((await fails("export_step", { id: "shim", overwrite: true })).error).toBe("DFM_FAILED");
  expect(readFileSync(path, "utf8")).toBe(before);
});

test("an STL gives the figures of the solid that it came from", async () => {
  await call("make_plate_with_holes", {
    name: "p",
    length: 50,
    width: 30,
    thickness: 5,
    hole_diameter: 4,
    hole_inset: 5.5,
  });
  const { path } = await call("export_scene", { ids: ["p"], format: "stl", tolerance: 0.2 });
  await call("import_file", { path, name: "faceted", units: "mm" });
  const report = await call("dfm_check", { id: "faceted" });
  expect(report).toMatchObject({ pass: false, measured: { min_wall_mm: 3.5, min_hole_to_edge_mm: 3.5, holes: 4 } });
});

test("a group is checked member by member, and a hidden member is neither checked nor written", async () => {
  await box("rail", [80, 20, 10]);
  await box("foil", [80, 20, 0.4], [0, 0, 10]);
  await call("organize", { action: "group", ids: ["rail", "foil"], name: "pair" });
  expect(await call("dfm_check", { id: "pair" })).toMatchObject({
    pass: false,
    violations: [{ rule: "min_wall", entity: "foil", measured: 0.4 }],
  });
  await call("organize", { id: "foil", hidden: true });
  const written = await call("export_step", { id: "pair" });
  expect(written.not_checked).toContain("hidden members (1)");
  const { entities } = await call("import_file", { path: written.path, name: "pair_back" });
  expect(entities.map(({ volume }) => volume)).toEqual([80 * 20 * 10]);
});

test("a curve and an open mesh cannot pass", async () => {
  await call("curves", { action: "create", name: "ring", outlines: [{ type: "circle", diameter: 30 }] });
  mkdirSync(out, { recursive: true });
  writeFileSync(join(out, "flap.obj"), "v 0 0 0\nv 9 0 0\nv 0 9 0\nv 0 0 9\nf 1 3 2\nf 1 2 4\nf 1 4 3\n");
  await call("import_file", { path: "flap.obj", name: "flap", units: "mm" });
  for (const id of ["ring", "flap"]) {
    expect(await fails("export_step", { id })).toMatchObject({
      error: "DFM_FAILED",
      violations: [{ rule: "not_solid" }],
    });
  }
});

test("a plate of many holes is measured from its profile", async () => {
  const grid = { columns: 8, rows: 8, pitch: 5.2 };
  await call("make_plate_with_holes", { name: "sieve", length: 60, width: 60, thickness: 5, hole_diameter: 4, grid });
  expect(await call("dfm_check", { id: "sieve" })).toMatchObject({
    violations: [{ rule: "min_wall", measured: 1.2, count: 2 * 8 * 7 }],
    measured: { min_wall_mm: 1.2, min_hole_to_edge_mm: 9.8, holes: 64 },
  });
});

test("places and lengths follow the call's units", async () => {
  const { violations, measured } = await call("dfm_check", { id: "shim", units: "cm" });
  expect(violations).toMatchObject([{ measured: 0.1, limit: 0.15 }]);
  expect([violations[0].at[2], measured.min_wall_mm]).toEqual([0.05, 1]);
});

describe("a shop's rules", () => {
  test("edit a process, and add one", async () => {
    shopRules({
      milling: { rules: { min_wall: 2.5 } },
      Brass: { extends: "milling", rules: { min_wall: { level: "advice" } } },
    });
    expect(await call("dfm_check", { id: "slab" })).toMatchObject({ pass: false, rules_file: RULES });
    expect((await fails("export_step", { id: "slab" })).error).toBe("DFM_FAILED");
    const brass = await call("dfm_check", { id: "slab", process: "brass" });
    expect(brass).toMatchObject({ pass: true, advice: [{ rule: "min_wall", limit: 2.5 }] });
  });

  test("may be saved by Notepad", async () => {
    shopRules('\ufeff{"version": 1,\r\n"processes": {"milling": {"rules": {"min_wall": 1}}}}\r\n');
    expect((await call("dfm_check", { id: "shim" })).pass).toBe(true);
  });

  test.each([
    ['{"version": 1, "processes": {', /JSON/],
    ['{"version": 2, "processes": {}}', /version: must be 1/],
    [{ milling: { rules: { minwall: 1 } } }, /minwall.*min_wall/],
    [{ milling: { rules: { min_wall: -1 } } }, /processes\.milling\.rules\.min_wall/],
    [{ wax: { rules: {} } }, /processes\.wax: "extends"/],
    [{ printing: { rules: { fillet: { level: "fail" } } } }, /needs a "limit"/],
  ])("that are wrong stop the export and name the cause: %j", async (content, cause) => {
    shopRules(content);
    const { message } = await fails("export_step", { id: "slab" });
    expect(message).toMatch(cause);
    expect(message).toContain(RULES);
  });

  test("cannot be loosened by a call", async () => {
    expect((await fails("export_step", { id: "shim", min_wall: 0.5 })).error).toBe("INVALID_ARGUMENT");
    expect((await fails("export_step", { id: "shim", process: "none" })).message).toMatch(/milling, printing, sheet/);
  });
});
