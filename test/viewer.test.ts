import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { chromium } from "playwright-core";
import { beforeAll, expect, test } from "vitest";
import { CHROMIUM } from "./support/chromium.ts";
import { atEnd, start } from "./support/client.ts";
import { cyan, magenta, painted, pixelsOf } from "./support/pictures.ts";
import { wavySheet } from "./support/wavy-sheet.ts";

const NAME = `<img src=x onerror="document.title='ran'"><b>&amp;`;
const SLOWLY = { timeout: 30_000 };

let relay: Awaited<ReturnType<typeof start>>;
let browser: Awaited<ReturnType<typeof launch>>;
let hostScript: string;

async function launch(...flags) {
  if (!CHROMIUM) throw new Error("Chromium is neither on PATH nor in CHROME_PATH.");
  const args = [
    "--enable-unsafe-swiftshader",
    "--disable-lcd-text",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    ...flags,
  ];
  const launched = await chromium.launch({ executablePath: CHROMIUM, args });
  atEnd(() => launched.close());
  return launched;
}

beforeAll(async () => {
  [browser, relay] = await Promise.all([launch(), start()]);
  const { outputFiles } = await build({ entryPoints: ["test/support/chat-host.ts"], bundle: true, write: false });
  hostScript = outputFiles[0].text;
  await relay.call("documents", { action: "new", name: NAME });
  const steps = [painted(NAME, [0, 0, 0], [60, 1, 40], "magenta"), painted("b", [20, 10, 10], [20, 20, 20], "cyan")];
  await relay.call("build", { steps: steps.flat() });
});

/** Calls the tool as a chat client does, and mounts the view that the tool names. */
async function chat(args, { theme = "light", on = browser, server = relay } = {}) {
  const tool = (await relay.client.listTools()).tools.find(({ name }) => name === "capture_view");
  const [resource] = (await relay.client.readResource({ uri: tool._meta.ui.resourceUri })).contents;
  expect(resource.mimeType).toBe("text/html;profile=mcp-app");
  const result = await relay.client.callTool({ name: "capture_view", arguments: args });
  const page = await on.newPage();
  const [problems, reads] = [[], []];
  page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.message));
  page.on("request", (request) => problems.push(request.url()));
  await page.exposeFunction("readResource", async (uri) => {
    const read = await server.client.readResource({ uri });
    reads.push(JSON.stringify(read).length);
    return read;
  });
  await page.addScriptTag({ content: hostScript });
  await page.evaluate((given) => window.mount(...given), [resource.text, result, theme]);
  const view = page.frameLocator("iframe");
  const look = async () => pixelsOf(await view.locator("canvas").screenshot());
  return { page, view, look, problems, reads };
}

test("the model can be turned, zoomed and reset, under a policy that allows only inline code", async () => {
  const { page, view, look, problems } = await chat({ views: ["front"] });
  await expect.poll(async () => (await look()).where(magenta).count, SLOWLY).toBeGreaterThan(10_000);
  const first = await look();
  const wall = first.where(magenta);
  expect(wall.width / wall.height).toBeCloseTo(60 / 40, 1);
  expect(first.where(cyan).count).toBe(0);

  await page.mouse.move(100, 250);
  await page.mouse.down();
  await page.mouse.move(450, 280, { steps: 4 });
  await page.mouse.up();
  await expect.poll(async () => (await look()).where(cyan).count, SLOWLY).toBeGreaterThan(5000);

  await view.getByRole("button", { name: "Reset" }).click();
  await expect.poll(async () => (await look()).where(magenta), SLOWLY).toEqual(wall);

  const widthRatio = async () => (await look()).where(magenta).width / wall.width;
  await view.getByRole("button", { name: "Zoom out" }).click();
  await expect.poll(widthRatio, SLOWLY).toBeCloseTo(1 / 1.4, 1);
  await page.mouse.move(328, 250);
  await page.mouse.wheel(0, -300);
  await expect.poll(widthRatio, SLOWLY).toBeGreaterThan(1.1);
  expect(problems).toEqual([]);
});

test("the view follows the client's theme, and shows names and violations as text", async () => {
  const { page, view, look, problems } = await chat({ dfm: true }, { theme: "dark" });
  expect(Math.max(...(await look()).at(630, 10))).toBeLessThan(60);
  await page.evaluate(() => window.bridge.setHostContext({ theme: "light" }));
  await expect.poll(async () => (await look()).at(630, 10), SLOWLY).toEqual([255, 255, 255]);
  expect(await view.locator("#name").textContent()).toBe(NAME);
  expect(await view.getByRole("listitem").textContent()).toContain(`${NAME}: A wall is 1.00 mm thick`);
  expect(await view.locator(".mark").first().textContent()).toBe("1");
  expect(await view.locator("b, img:not(#picture)").count()).toBe(0);
  expect(problems).toEqual([]);
});

test.each([
  ["WebGL is missing", async () => ({ on: await launch("--disable-3d-apis") }), "needs WebGL"],
  ["the server has restarted", async () => ({ server: await start() }), "Ask for a new picture"],
])("the picture is shown when %s", async (_, setting, status) => {
  const { view } = await chat({}, await setting());
  await view.getByText(status).waitFor();
  expect(pixelsOf(await view.locator("img").screenshot()).where(magenta).count).toBeGreaterThan(10_000);
  expect(await view.locator("canvas").isVisible()).toBe(false);
});

test("a failed call shows its message", async () => {
  const { view } = await chat({ ids: ["absent"] });
  await expect.poll(() => view.getByRole("status").textContent(), SLOWLY).toMatch(/^NOT_FOUND/);
});

test("a curve is drawn", async () => {
  await relay.call("curves", { action: "create", name: "rim", outlines: [{ type: "circle", diameter: 80 }] });
  await relay.call("set_material", { id: "rim", material: "magenta" });
  const { look } = await chat({ ids: ["rim"], views: ["top"] });
  await expect.poll(async () => (await look()).where(magenta).count, SLOWLY).toBeGreaterThan(1000);
  const rim = (await look()).where(magenta);
  expect(rim.width / rim.height).toBeCloseTo(1, 1.5);
});

test("a large model arrives whole, in pieces of under 1 MB", async () => {
  const path = join(relay.root, "sheet.stl");
  writeFileSync(path, wavySheet(220));
  await relay.call("import_file", { path, name: "sheet", units: "mm" });
  await relay.call("set_material", { id: "sheet", material: "cyan" });
  const { look, reads } = await chat({ ids: ["sheet"], views: ["top"] });
  await expect.poll(async () => (await look()).where(cyan).count, SLOWLY).toBeGreaterThan(50_000);
  const sheet = (await look()).where(cyan);
  expect(sheet.count / sheet.width ** 2).toBeCloseTo(1, 1.5);
  expect(reads.length).toBeGreaterThan(3);
  expect(Math.max(...reads)).toBeLessThan(1_000_000);
});
