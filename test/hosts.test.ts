import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { freshComputer, shell, start } from "./support/client.ts";
import { box, openApplication, withApplication } from "./support/mocked.ts";

describe("choosing a host", () => {
  test("several applications are refused until one is selected; CAM does not count", async () => {
    const { relay, computer, model } = await withApplication();
    await openApplication(computer, { application: "mastercam" });
    const rhino = await openApplication(computer, { application: "rhino" });
    const { error, message } = await relay.fails("create_component", box("a"));
    expect(error).toBe("HOST_AMBIGUOUS");
    expect(message).toContain('select_host {"host":"rhino"}');
    expect(message).not.toContain("mastercam");
    await relay.call("select_host", { host: "Rhino" });
    await relay.call("create_component", box("a"));
    await relay.call("create_component", { ...box("b"), host: "sketchup" });
    expect((await relay.call("get_model")).host).toBe("rhino");
    expect([rhino.model.count("a"), model.count("b"), model.count("a")]).toEqual([1, 1, 0]);
    await relay.call("select_host", { release: true });
    expect((await relay.fails("get_model")).error).toBe("HOST_AMBIGUOUS");
  });

  test("an application that opens later does not take over a bound one", async () => {
    const { relay, computer } = await withApplication();
    await relay.call("get_model");
    await openApplication(computer, { application: "rhino" });
    expect((await relay.call("get_model")).host).toBe("sketchup");
  });

  test("an application that opens after unchosen embedded work is refused, either way on being given", async () => {
    const relay = await start();
    expect((await relay.call("create_component", box("a"))).host).toBe("embedded");
    await openApplication(relay.computer);
    const { message } = await relay.fails("create_component", box("b"));
    expect(message).toMatch(/^HOST_AMBIGUOUS: .*"host":"embedded".*"host":"sketchup".*Nothing was changed/);
    await relay.call("select_host", { host: "embedded" });
    expect(await relay.call("get_model")).toMatchObject({ host: "embedded", total: 1 });
  });

  test("a restart and another document are each refused with the call that goes on", async () => {
    const { relay, mock, computer } = await withApplication();
    await relay.call("get_model");
    mock.stop({ crash: true });
    const { model } = await openApplication(computer);
    await sleep(50);
    expect((await relay.fails("create_component", box("a"))).message).toMatch(/^SKETCHUP_RESTARTED: .*select_host/);
    await relay.call("select_host", { host: "sketchup" });
    model.document = { id: "doc-2", name: "Shed", units: "mm", revision: 0 };
    expect((await relay.fails("create_component", box("a"))).message).toMatch(
      /^SKETCHUP_DOCUMENT_CHANGED: .*Shed.*select_host/,
    );
    expect(model.entities).toEqual([]);
    await relay.call("select_host", { host: "sketchup" });
    expect((await relay.call("create_component", box("a"))).document).toBe("Shed");
  });

  test("once an extension has run for real, a closed application is NOT_RUNNING; a stand-in does not count", async () => {
    for (const [stand_in, expected] of [
      [false, "SKETCHUP_NOT_RUNNING"],
      [true, "embedded"],
    ]) {
      const { relay, mock, computer } = await withApplication({ greeting: { stand_in } });
      await relay.call("get_model");
      mock.stop();
      const { error, host } = (await shell(computer, ["call", "get_model"])).json();
      expect(error ?? host).toBe(expected);
    }
  });

  test("stale and broken discovery files are harmless", async () => {
    const computer = freshComputer();
    (await openApplication(computer)).mock.stop({ crash: true });
    // Its port has passed to another application, which has another token.
    const first = await openApplication(computer, { application: "solidworks" });
    first.mock.stop({ crash: true });
    await openApplication(freshComputer(), { port: Number(first.mock.endpoint.split(":")[1]) });
    writeFileSync(join(computer.home, "hosts", "rhino-1.json"), '{"application": "rhi');
    expect((await (await start({ computer })).call("get_model")).host).toBe("embedded");
  });

  test("another protocol version is named as the cause", async () => {
    const { relay } = await withApplication({ greeting: { protocol: 99 } });
    expect((await relay.fails("get_model")).message).toMatch(/^SKETCHUP_ERROR: .*protocol version/);
  });

  test("--host fixes the host, and an unknown one is named", async () => {
    const { relay, computer } = await withApplication({ args: ["--host", "rhino"] });
    expect((await relay.fails("get_model")).error).toBe("RHINO_NOT_RUNNING");
    expect((await relay.fails("get_model", { host: "autocad" })).message).toMatch(/^INVALID_ARGUMENT: .*sketchup/);
    expect((await (await start({ computer, env: { CADRELAY_HOST: "embedded" } })).call("get_model")).host).toBe(
      "embedded",
    );
  });

  test("--endpoint overrides discovery, with the token from the discovery file or the environment", async () => {
    const computer = freshComputer();
    await openApplication(computer);
    const { mock } = await openApplication(computer, { application: "rhino" });
    const args = ["--endpoint", mock.endpoint.split(":")[1], "--connect-timeout-ms", "500"];
    expect((await (await start({ computer, args })).call("get_model")).host).toBe("rhino");
    expect((await (await start({ args, env: { CADRELAY_TOKEN: mock.token } })).call("get_model")).host).toBe("rhino");
    expect((await (await start({ args })).fails("get_model")).message).toMatch(/_NOT_RUNNING: .*refuses the token/);
  });

  test("list_hosts probes each host, and never shows a token", async () => {
    const operations = ["extrude", "insert", "reshape", "delete", "check"];
    const { relay, mock, computer } = await withApplication({
      greeting: { operations },
      args: ["--toolsets", "model"],
    });
    await openApplication(computer, { application: "solidworks", greeting: { operations } });
    const reply = await relay.call("list_hosts");
    const about = (name) => reply.hosts.find(({ host }) => host === name);
    expect(about("sketchup")).toMatchObject({
      state: "answering",
      version: "mock",
      document: "House",
      tier: "stand-in",
    });
    expect(about("sketchup").lent).toContain("fillet");
    expect(about("solidworks").unsupported).toContain("fillet");
    expect(about("embedded")).toMatchObject({ state: "answering", tier: "live", lent: [] });
    expect(about("rhino").state).toBe("not_running");
    expect(reply.toolsets_off).toContain("parts");
    expect(JSON.stringify(reply)).not.toContain(mock.token);
    const refusal = await relay.fails("fillet_edges", { id: "a", radius: 1, host: "solidworks" });
    expect(refusal.error).toBe("SOLIDWORKS_UNSUPPORTED");
  });
});

describe("units", () => {
  test("bare lengths are refused in a document shown in inches, even one that was just switched", async () => {
    const { relay, model, computer } = await withApplication();
    await relay.call("get_model");
    model.document = { ...model.document, units: "in" };
    expect((await relay.fails("create_component", box("a"))).message).toMatch(/^INVALID_ARGUMENT: .*inches.*units/);
    await relay.call("set_material", { id: "a", material: "oak" });
    await relay.call("create_component", { ...box("a"), units: "in" });
    await (await start({ computer, args: ["--units", "ft"] })).call("create_component", box("b"));
    expect(model.transactions.slice(1).map(({ operations }) => operations[0].vector[2])).toEqual([25.4, 304.8]);
  });
});

test("starting and listing tools touches no file", async () => {
  const computer = freshComputer();
  mkdirSync(computer.home);
  const relay = await start({ computer });
  await relay.client.listTools();
  await sleep(2500);
  expect([readdirSync(computer.home), existsSync(computer.out)]).toEqual([[], false]);
});
