import { readFileSync } from "node:fs";
import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { polygon } from "#protocol/curves";
import { IDENTITY, rotation, scaling, translation } from "#protocol/matrix";
import { Probe } from "../server/src/conformance/probe.ts";
import { blankOf, FACET_MM } from "../server/src/engineering/joinery/blank.ts";
import { inchFraction } from "../server/src/engineering/lists/fractions.ts";
import { survey } from "../server/src/tools/parts/survey.ts";
import { start } from "./support/client.ts";
import { embeddedDocument } from "./support/embedded.ts";

const client = await start();
const { call } = client;
beforeEach(() => new Probe(call).clear());

const step = (tool, args) => ({ tool, arguments: args });
const build = (...steps) => call("build", { steps });
const board = (name, dimensions, units) => step("create_component", { type: "box", name, dimensions, units });
const made = (material, ...ids) => step("set_material", { ids, material });
const turn = (id, angle) => step("transform_component", { id, rotate: { angle, axis: [1, 2, 3] } });
const sizes = ({ rows }) => rows.map(({ count, length, width, thickness }) => [count, length, width, thickness]);
const prism = (name, outline, height) => ({
  op: "extrude",
  naming: { name, taken: "replace" },
  profile: { outer: Array.isArray(outline) ? polygon(outline.map(([x, y]) => [x, y, 0])) : outline },
  vector: [0, 0, height],
});

test("a blank is the same however its part is shaped and turned", async () => {
  const { run, mesh } = await embeddedDocument();
  const shapes = [
    [
      "mitred",
      [
        [0, 0],
        [400, 0],
        [340, 60],
        [60, 60],
      ],
      20,
      [400, 60, 20],
    ],
    [
      "brace",
      [
        [0, 0],
        [100, 0],
        [180, 80],
        [80, 80],
      ].map(([x, y]) => [2 * x, y]),
      20,
      [360, 80, 20],
    ],
    [
      "gusset",
      [
        [0, 0],
        [200, 0],
        [0, 150],
      ],
      12,
      [200, 150, 12],
    ],
    [
      "taper",
      [
        [0, -20],
        [700, -10],
        [700, 10],
        [0, 20],
      ],
      30,
      [700, 40, 30],
    ],
    [
      "bracket",
      [
        [0, 0],
        [200, 0],
        [200, 10],
        [10, 10],
        [10, 190],
        [0, 190],
      ],
      18,
      [200, 190, 18],
    ],
    ["dowel", { type: "circle", centre: [0, 0, 0], normal: [0, 0, 1], radius: 5 }, 300, [300, 10, 10]],
    ["disc", { type: "circle", centre: [0, 0, 0], normal: [0, 0, 1], radius: 450 }, 25, [900, 900, 25]],
  ];
  const share = fc.integer({ min: 1, max: 999 }).map((value) => value / 1000);
  const property = fc.asyncProperty(fc.tuple(share, share, share), share, async (axis, angle) => {
    for (const [name, outline, height, expected] of shapes) {
      await run(prism(name, outline, height), {
        op: "transform",
        targets: [name],
        matrix: rotation(axis, 360 * angle, [9000, 0, 0]),
      });
      const blank = blankOf(await mesh(name, FACET_MM)).sort((a, b) => b - a);
      expect([name, blank.map((size) => Number(size.toFixed(3)))]).toEqual([name, expected]);
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 8, endOnFailure: true });
});

test("a turned leg is measured along its axis", async () => {
  const { run, mesh } = await embeddedDocument();
  const outer = polygon([
    [0, 0, 0],
    [12, 0, 0],
    [25, 0, 500],
    [20, 0, 700],
    [0, 0, 700],
  ]);
  await run(
    {
      op: "revolve",
      naming: { name: "leg", taken: "refuse" },
      profile: { outer },
      axis: { origin: [0, 0, 0], direction: [0, 0, 1] },
      angle: 360,
    },
    { op: "transform", targets: ["leg"], matrix: rotation([1, 2, 3], 40) },
  );
  const blank = blankOf(await mesh("leg", FACET_MM)).sort((a, b) => b - a);
  for (const [at, size] of [700, 50, 50].entries()) expect(Math.abs(blank[at] - size)).toBeLessThan(2 * FACET_MM);
});

test("like parts are counted, and told apart by material", async () => {
  const boards = [
    board("a", [600, 90, 18]),
    board("b", [18, 600, 90]),
    board("c", [600, 90, 18]),
    board("d", [600.1, 90, 18]),
  ];
  await build(...boards, turn("b", 37), made("oak", "a", "d"), made("Oak", "b"), made("pine", "c"));
  const list = await call("cut_list");
  expect(sizes(list)).toEqual([
    [1, 600.1, 90, 18],
    [2, 600, 90, 18],
    [1, 600, 90, 18],
  ]);
  expect(list.rows[1].names.sort()).toEqual(["a", "b"]);
  expect([list.parts, list.rows[2].material, list.rows[0].inches]).toEqual([4, "pine", undefined]);
  expect(sizes(await call("cut_list", { ids: ["b", "b"] }))).toEqual([[1, 600, 90, 18]]);
});

test("members of groups and instances count, take their group's tag, and are left out when hidden", async () => {
  const { run, ask } = await embeddedDocument();
  const named = (name) => ({ naming: { name, taken: "refuse" } });
  await run(
    prism(
      "slat",
      [
        [0, 0],
        [500, 0],
        [500, 40],
        [0, 40],
      ],
      10,
    ),
    { op: "transform", targets: ["slat"], matrix: rotation([0, 0, 1], 30) },
    { op: "copy", target: "slat", instance: true, matrix: scaling([2, 2, 2]), ...named("large") },
    { op: "group", targets: ["slat", "large"], ...named("seat") },
    { op: "copy", target: "seat", instance: true, matrix: translation([0, 0, 99]), ...named("back") },
    { op: "copy", target: "seat", instance: true, matrix: IDENTITY, ...named("spare") },
    { op: "set", targets: ["spare"], hidden: true },
    { op: "set", targets: ["seat"], tag: "bench" },
  );
  const session = { ask, document: {} };
  const listed = async (targets) =>
    (await survey(session, targets)).map(({ blank, tag }) => `${Math.round(blank[0])} ${tag}`).sort();
  expect(await listed()).toEqual(["1000 bench", "1000 undefined", "500 bench", "500 undefined"]);
  expect(await listed(["spare"])).toEqual(["1000 undefined", "500 undefined"]);
  expect(await listed(["slat"])).toEqual(["500 bench"]);
  expect(await listed(["slat", "seat"])).toEqual(["1000 bench", "500 bench"]);
});

test("inches come as fractions, marked where they are only near", async () => {
  expect([25.4, 19.05, 600.075, 18, 0.1, 25.39].map(inchFraction)).toEqual([
    '1"',
    '3/4"',
    '23 5/8"',
    '~45/64"',
    '~0"',
    '1"',
  ]);
  await build(board("a", [23.625, 3.5, 0.7], "in"));
  const { rows, note } = await call("cut_list", { units: "in" });
  expect(rows[0]).toMatchObject({ length: 23.625, thickness: 0.7, inches: '23 5/8" x 3 1/2" x ~45/64"' });
  expect(note).toMatch(/only near/);
});

test("quantities add up by material, and an unknown mass is never a number", async () => {
  await build(
    ...["a", "b", "c"].map((name) => board(name, [1000, 100, 20])),
    turn("a", 50),
    made("oak", "a", "b"),
    made("wenge", "c"),
  );
  const { rows, totals } = await call("cut_list", { by: "material" });
  expect(rows[0]).toEqual({
    material: "oak",
    count: 2,
    length: 2000,
    area: 488_000,
    sheet_area: 200_000,
    volume: 4e6,
    mass_kg: 3,
  });
  expect(rows[1]).toMatchObject({ material: "wenge", mass_kg: "unknown", without_density: 1 });
  expect(totals).toMatchObject({ count: 3, mass_kg: "unknown", known_mass_kg: 3 });
  expect((await call("cut_list", { by: "tag" })).rows).toMatchObject([{ tag: null, count: 3 }]);
});

test("a CSV file keeps names as text, and is never replaced unasked", async () => {
  await build(board("=1+1", [300, 50, 20]), board('Tür "李", links', [200, 50, 20]), made("@oak", "=1+1"));
  const { path } = await call("cut_list", { path: "list" });
  expect(readFileSync(path, "utf8").split("\r\n")).toEqual([
    "\ufeffcount,length_mm,width_mm,thickness_mm,material,names",
    "1,300,50,20,'@oak,'=1+1",
    '1,200,50,20,,"Tür ""李"", links"',
    "",
  ]);
  expect((await client.fails("cut_list", { path: "list" })).message).toMatch(/already exists/);
});

test("the read profile gets the list but no file", async () => {
  const reader = await start({ args: ["--profile", "read"] });
  expect((await reader.call("cut_list")).rows).toEqual([]);
  expect((await reader.fails("cut_list", { format: "csv" })).message).toMatch(/^DENIED/);
});

test("a long list comes in pages, which a change to the model ends", async () => {
  await build(...Array.from({ length: 300 }, (_, i) => board(`${i}`.padEnd(200, "x"), [100 + i, 50, 20])));
  const first = await call("cut_list");
  const second = await call("cut_list", { cursor: first.next });
  expect([...first.rows, ...second.rows].map(({ length }) => length)).toEqual(
    Array.from({ length: 300 }, (_, i) => 399 - i),
  );
  expect(second.next).toBeUndefined();
  await build(board("late", [1, 2, 3]));
  expect((await client.fails("cut_list", { cursor: first.next })).message).toMatch(/has changed/);
});
