import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { start } from "./support/client.ts";

const { PI } = Math;
const disc = (diameter) => (PI * diameter ** 2) / 4;
const rounded = (width, height, radius) => width * height - (4 - PI) * radius ** 2;
const relay = await start();

/** Builds an example in a document of its own, in which no two parts may overlap. */
async function built(name) {
  await relay.call("documents", { action: "new", name });
  const { entities } = await relay.call("build", JSON.parse(readFileSync(`examples/${name}.json`, "utf8")));
  expect((await relay.call("measure", { clearance: 0 })).clear).toBe(true);
  return Object.fromEntries(entities.map((entity) => [entity.name, entity]));
}

test("the bracket has its rib and holes, and can be milled", async () => {
  const { bracket } = await built("bracket");
  const blank = 60 * 8 * (70 + 52) + 6 * 450 - 2 * 8 * (64 - 16 * PI);
  expect(bracket.volume).toBeCloseTo(blank - 2 * (5.4 * disc(10) + 2.6 * disc(5.5) + 8 * disc(5)), 3);
  expect(await relay.call("dfm_check", { id: "bracket" })).toMatchObject({
    pass: true,
    measured: { min_wall_mm: 2.6, holes: 4 },
  });
});

test("the enclosure has even walls, four tapped bosses and an engraved lid", async () => {
  const { case: body, lid } = await built("enclosure");
  const shell = 30 * rounded(100, 60, 6) - 28 * rounded(96, 56, 4);
  expect(body.volume).toBeCloseTo(shell + 4 * 6 * (disc(8) - disc(2.5)) - 2 * disc(12), 3);
  expect(lid.size).toEqual([100, 60, 2]);
  expect((await relay.call("dfm_check", { id: "lid", process: "printing" })).measured.min_wall_mm).toBeLessThanOrEqual(
    1.6,
  );
});

test("the drawer's boards fill its outline with no gap", async () => {
  await built("drawer");
  const { totals } = await relay.call("cut_list", { by: "material" });
  expect(totals.volume).toBeCloseTo((400 * 350 - 376 * 320) * 120 + 376 * 320 * 6, 2);
});

test("the house's window has moved with its opening", async () => {
  const { walls, glass, house } = await built("house");
  expect(walls.volume).toBe((6000 * 4000 - 5600 * 3600) * 2500 - 200 * (900 * 2100 + 1500 * 1200));
  expect([glass.min, house.children]).toEqual([[3650, 90, 900], 4]);
});
