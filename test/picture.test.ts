import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { freshComputer, shell, start } from "./support/client.ts";
import { cyan, magenta, painted, pixelsOf } from "./support/pictures.ts";
import { wavySheet } from "./support/wavy-sheet.ts";

let relay: Awaited<ReturnType<typeof start>>;
let documents = 0;
beforeAll(async () => {
  relay = await start();
});

async function model(...steps) {
  await relay.call("documents", { action: "new", name: `model ${++documents}` });
  if (steps.length) await relay.call("build", { steps: steps.flat() });
}

async function capture(args = {}) {
  const result = await relay.client.callTool({ name: "capture_view", arguments: args });
  expect(result.isError, result.content[0].text).toBeFalsy();
  const png = Buffer.from(result.content[0].data, "base64");
  return { result, png, reply: JSON.parse(result.content[1].text), ...pixelsOf(png) };
}

const cutFace = ([r, g, b]) => r > 90 && r > b + 35 && g > b + 15;
const alert = ([r, g, b]) => r === 214 && g === 30 && b === 30;

test("an empty model is an error", async () => {
  await model();
  expect((await relay.fails("capture_view")).message).toMatch(/^INVALID_ARGUMENT: The model is empty/);
});

test("the result is an image of the size asked for and a short text, with no structuredContent", async () => {
  await model(painted("block", [5, 0, 0], [50.8, 25.4, 12.7], "magenta"));
  const { result, reply, width, height } = await capture({ width: 640, height: 360, units: "in" });
  expect(result.content.map(({ type }) => type)).toEqual(["image", "text"]);
  expect(result.structuredContent).toBeUndefined();
  expect(result.content[1].text.length).toBeLessThan(400);
  expect([width, height]).toEqual([640, 360]);
  expect(reply).toMatchObject({ size: [2, 1, 0.5], units: "in", count: 1, triangles: 12 });
});

test.each([
  ["front", 1, -1, 60 / 20],
  ["back", -1, -1, 60 / 20],
  ["right", 1, -1, 40 / 20],
  ["left", -1, -1, 40 / 20],
  ["top", 1, -1, 60 / 40],
  ["bottom", 1, 1, 60 / 40],
])("%s shows true proportions, and what lies towards +X, +Y, +Z on the proper side", async (view, x, y, ratio) => {
  await model(painted("a", [0, 0, 0], [60, 40, 20], "magenta"), painted("b", [70, 50, 30], [9, 9, 9], "cyan"));
  const { where } = await capture({ views: [view] });
  const [a, b] = [where(magenta), where(cyan)];
  expect([Math.sign(b.x - a.x), Math.sign(b.y - a.y)]).toEqual([x, y]);
  expect(a.width / a.height / ratio).toBeCloseTo(1, 1.5);
});

test("a sheet has its views in reading order, those along an axis at one scale", async () => {
  await model(painted("a", [0, 0, 0], [60, 40, 40], "magenta"));
  const { where } = await capture({ views: ["front", "right", [0, 5, 0], "ISO"] });
  const [front, right, back] = [
    [0, 0, 600, 430],
    [600, 0, 1200, 430],
    [0, 440, 600, 860],
  ].map((tile) => where(magenta, tile));
  expect(right.height).toBe(front.height);
  expect(back.width).toBe(front.width);
  expect(right.width / front.width).toBeCloseTo(40 / 60, 1.5);
});

test("one view may be given bare, and an unknown name lists the known ones", async () => {
  await model(painted("a", [0, 0, 0], [60, 40, 40], "magenta"));
  expect((await capture({ views: "Top" })).reply.views).toEqual(["top"]);
  expect((await capture({ views: "[1,2,3]" })).reply.views).toEqual([[1, 2, 3]]);
  expect((await relay.fails("capture_view", { views: ["side"] })).message).toMatch(/views\[0\]: .* one of iso, front/);
});

test("what is behind shows only through what is clear, and ids choose what is drawn", async () => {
  const behind = painted("behind", [10, 20, 10], [20, 5, 20], "magenta");
  await model(behind, painted("wall", [0, 0, 0], [40, 5, 40], "white"));
  expect((await capture({ views: "front" })).where(magenta).count).toBe(0);
  expect((await capture({ ids: ["behind"] })).where(magenta).count).toBeGreaterThan(50_000);
  await relay.call("set_material", { id: "wall", material: "white", opacity: 0.5 });
  const [red, green] = (await capture({ views: ["front"] })).at(400, 290);
  expect(green / red).toBeCloseTo(0.5, 1);
});

test("a hidden entity is left out unless it is named, and a curve is drawn", async () => {
  const circle = { action: "create", name: "rim", outlines: [{ type: "circle", diameter: 80 }] };
  await model(painted("a", [0, 0, 0], [10, 10, 10], "magenta"), { tool: "curves", arguments: circle });
  await relay.call("set_material", { id: "rim", material: "cyan" });
  await relay.call("organize", { id: "a", hidden: true });
  const { reply, where, at } = await capture({ views: ["top"] });
  expect(reply).toMatchObject({ count: 1, not_drawn: 1, size: [80, 80, 0] });
  expect(where(magenta).count).toBe(0);
  const rim = where(cyan);
  expect(rim.width / rim.height).toBeCloseTo(1, 1.5);
  expect(rim.count).toBeGreaterThan(Math.PI * rim.width);
  expect(at(rim.x, rim.y)).toEqual([255, 255, 255]);
  expect((await capture({ ids: ["a"] })).where(magenta).count).toBeGreaterThan(50_000);
  await relay.call("organize", { id: "rim", hidden: true });
  expect((await relay.fails("capture_view")).message).toMatch(/^INVALID_ARGUMENT: Nothing visible/);
});

test("a section of a tube is a hatched ring of the true area, from either side", async () => {
  const cylinder = (name, diameter) => ({
    tool: "create_component",
    arguments: { type: "cylinder", name, diameter, height: 30 },
  });
  const bore = { operation: "difference", target_id: "tube", tool_ids: ["bore"] };
  await model(cylinder("tube", 40), cylinder("bore", 20), { tool: "boolean_operation", arguments: bore });
  for (const view of ["top", "bottom"]) {
    const { where, at } = await capture({ views: [view], section: { normal: [0, 0, 1] } });
    const ring = where(cutFace, [100, 0, 800, 570]);
    expect(ring.count / ring.width ** 2).toBeCloseTo((Math.PI / 4) * (1 - 0.25), 1.5);
    expect(at(ring.x, ring.y)).toEqual([255, 255, 255]);
    const hatching = where((colour) => cutFace(colour) && colour[0] < 150, [100, 0, 800, 570]);
    expect(hatching.count / ring.count).toBeCloseTo(1 / 8, 1.5);
  }
  const missed = await relay.fails("capture_view", { section: { origin: [0, 0, 50], normal: [0, 0, 1] } });
  expect(missed.message).toMatch(/^INVALID_ARGUMENT: .* -50 to -20 mm along its normal/);
});

test("dfm_check's violations are numbered in the reply and marked where they are", async () => {
  const union = { operation: "union", target_id: "base", tool_ids: ["fin"] };
  await model(painted("base", [0, 0, 0], [60, 40, 10], "cyan"), painted("fin", [50, 0, 10], [1, 40, 20], "cyan"), {
    tool: "boolean_operation",
    arguments: union,
  });
  expect((await capture({ views: ["front"] })).where(alert).count).toBe(0);
  const { violations } = await relay.call("dfm_check", { id: "base" });
  const { reply, where } = await capture({ views: ["front"], dfm: true });
  expect(reply.pass).toBe(false);
  expect(reply.violations).toEqual([
    { number: 1, entity: "base", rule: "min_wall", message: violations[0].message, at: violations[0].at },
  ]);
  const part = where(cyan);
  const [x, , z] = violations[0].at.map((mm) => (mm * part.width) / 60);
  const near = [part.left + x - 10, part.bottom - z - 10, part.left + x + 10, part.bottom - z + 10].map(Math.round);
  expect(where(([r, g]) => r > g + 100, near).count).toBeGreaterThan(15);
});

test("a picture too detailed for 1 MB is sent smaller, and saved whole", async () => {
  await model();
  const path = join(relay.root, "rough.stl");
  writeFileSync(
    path,
    wavySheet(120, (x, y) => Math.sin(x * y * 977)),
  );
  await relay.call("import_file", { path, units: "mm" });
  const { result, reply, width } = await capture({ views: ["top"], width: 1600, height: 1600, path: "rough" });
  expect(JSON.stringify(result).length).toBeLessThan(1_000_000);
  expect(reply.note).toContain(`Sent as ${width} x ${width}`);
  expect(pixelsOf(readFileSync(reply.path)).width).toBe(1600);
});

test("path saves the picture, never over a file or outside the output folder unless allowed", async () => {
  await model(painted("a", [0, 0, 0], [10, 10, 10], "magenta"));
  const { png, reply } = await capture({ path: "a.png" });
  expect(reply.path).toBe(join(relay.out, "a.png"));
  expect(readFileSync(reply.path).equals(png)).toBe(true);
  for (const path of ["a.png", "../a.png"]) expect((await relay.fails("capture_view", { path })).error).toBe("DENIED");
  await capture({ path: "a.png", overwrite: true, width: 200 });
  expect(pixelsOf(readFileSync(reply.path)).width).toBe(200);
});

test("the command line saves under a free name, and the read profile draws but takes no path", async () => {
  const computer = freshComputer();
  await shell(computer, ["call", "create_component", '{"type":"box","name":"a/b","dimensions":[3,2,1]}']);
  const reader = await start({ computer, args: ["--profile", "read"], era: 2026 });
  expect((await reader.call("capture_view")).size).toEqual([3, 2, 1]);
  expect((await reader.fails("capture_view", { path: "a.png" })).error).toBe("DENIED");
  expect(existsSync(computer.out)).toBe(false);
  for (const name of ["a_b-1.png", "a_b-2.png"]) {
    const { stdout, json } = await shell(computer, ["call", "capture_view", '{"ids":["a/b"]}']);
    expect(stdout.length).toBeLessThan(500);
    expect(json().path).toBe(join(computer.out, name));
    expect(pixelsOf(readFileSync(json().path)).width).toBe(800);
  }
  await shell(computer, ["call", "capture_view", '{"path":"mine"}']);
  expect(readdirSync(computer.out).sort()).toEqual(["a_b-1.png", "a_b-2.png", "mine.png"]);
});
