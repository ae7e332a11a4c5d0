import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test, vi } from "vitest";
import { ERROR_CODES, HostError } from "#protocol/errors";
import { frame } from "#protocol/framing";
import { start } from "./support/client.ts";
import { box, garbleNextEdit, holdNextEdit, withApplication } from "./support/mocked.ts";

const QUICK = ["--start-ms", "500"];

describe.each([
  ["TCP", false],
  ["a pipe", true],
])("over %s", (_, pipe) => {
  test("calls share one connection, and are pipelined in order", async () => {
    const { relay, mock, model } = await withApplication({ pipe });
    const names = Array.from({ length: 30 }, (_, i) => `part ${i}`);
    const replies = await Promise.all(names.map((name) => relay.call("create_component", box(name))));
    expect(replies.map((reply) => reply.name)).toEqual(names);
    expect(model.entities.map((entity) => entity.name)).toEqual(names);
    expect(replies[0]).toMatchObject({ host: "sketchup", document: "House", units: "mm", stand_in: true });
    expect(mock.connections).toBe(1);
  });

  test("a closed host is NOT_RUNNING, and tools are still listed", async () => {
    const { relay, mock } = await withApplication({ pipe });
    await relay.call("get_model");
    mock.stop({ crash: true });
    await sleep(50);
    const failure = await relay.fails("create_component", box("a"));
    expect(failure).toMatchObject({ error: "SKETCHUP_NOT_RUNNING", outcome: "nothing_changed" });
    expect((await relay.client.listTools()).tools.length).toBeGreaterThan(15);
  });

  test("text split inside a character arrives whole", async () => {
    const { relay, mock } = await withApplication({ pipe });
    garbleNextEdit(mock, async (socket, message) => {
      const bytes = Buffer.from(frame(message));
      const cut = bytes.indexOf("支") + 1;
      socket.write(bytes.subarray(0, cut));
      await sleep(30);
      socket.write(bytes.subarray(cut));
    });
    expect((await relay.call("create_component", box("支架 🪚"))).name).toBe("支架 🪚");
    expect(mock.connections).toBe(1);
  });
});

describe("an answer that is lost or garbled after the edit applied", () => {
  const answer = (body) => (socket, message) => socket.write(frame({ jsonrpc: "2.0", id: message.id, ...body }));
  test.each([
    ["a closed connection", (socket) => socket.end()],
    ["a reset", (socket) => socket.resetAndDestroy()],
    ["half a reply", (socket, message) => socket.end(frame(message).slice(0, 40))],
    ["text that is not JSON", (socket) => socket.write("<html>\n")],
    ["{}", (socket) => socket.write("{}\n")],
    ["42", (socket) => socket.write("42\n")],
    ["a wrong id", (socket, message) => socket.write(frame({ ...message, id: 9999 }))],
    ["the id of an earlier request", (socket, message) => socket.write(frame({ ...message, id: 2 }))],
    ["a bare status", (socket) => socket.write('{"status":"error"}\n')],
    ["an error code that promises nothing", answer({ error: { code: -32603, message: "Internal error." } })],
    ["a result with isError", answer({ result: { isError: true } })],
  ])("%s: the relay asks, and reports the true result", async (_, garble) => {
    const { relay, mock, model } = await withApplication();
    garbleNextEdit(mock, garble);
    expect(await relay.call("create_component", box("a"))).toMatchObject({ name: "a", volume: 1 });
    expect([model.count("a"), mock.tamper]).toEqual([1, undefined]);
  });

  test("an edit that could not be rolled back says so, and may be tried again", async () => {
    const { relay, model } = await withApplication();
    model.during = () => Promise.reject(new HostError("TORN", "The rollback failed."));
    expect(await relay.fails("create_component", box("a"))).toMatchObject({
      error: "SKETCHUP_ERROR",
      outcome: "partly_applied",
    });
    model.during = undefined;
    expect((await relay.call("create_component", box("a"))).attached).toBeUndefined();
  });

  test("a host that dies leaves the outcome unknown, with a key", async () => {
    const { relay, mock } = await withApplication();
    garbleNextEdit(mock, () => mock.stop({ crash: true }));
    const failure = await relay.fails("create_component", box("a"));
    expect(failure).toMatchObject({ error: "SKETCHUP_OUTCOME_UNKNOWN", outcome: "unknown" });
    expect(failure.message).toContain(failure.key);
    expect(failure.message).not.toMatch(/Nothing was changed/);
    expect((await relay.fails("get_call_result", { key: failure.key })).outcome).toBe("unknown");
  });

  test("a garbled answer to a read is a failure", async () => {
    const { relay, mock } = await withApplication();
    await relay.call("get_model");
    mock.tamper = (message, socket) => message.result !== undefined && answer({ result: {} })(socket, message);
    expect((await relay.fails("get_model")).error).toBe("SKETCHUP_ERROR");
  });
});

describe("a frozen host", () => {
  test("is BUSY within 3 s by default, for each of several calls, and none of them runs later", async () => {
    const { relay, mock, model } = await withApplication();
    await relay.call("get_model");
    mock.freeze();
    const began = Date.now();
    const failures = await Promise.all([
      relay.fails("transform_component", { id: "a", rotate: { angle: 5 } }),
      relay.fails("create_component", box("a")),
      relay.fails("get_model"),
    ]);
    expect(Date.now() - began).toBeLessThan(3000);
    expect(failures.map((failure) => failure.error)).toEqual(Array(3).fill("SKETCHUP_BUSY"));
    expect(failures[1].message).toContain("Nothing was changed");
    mock.thaw();
    await relay.call("create_component", box("a"));
    expect(model.entities).toHaveLength(1);
  });

  test("never runs an edit that waited in its socket past the deadline", async () => {
    const { relay, mock, model } = await withApplication({ args: QUICK });
    await relay.call("get_model");
    mock.freeze();
    expect((await relay.fails("create_component", box("a"))).error).toBe("SKETCHUP_BUSY");
    mock.thaw();
    await relay.call("create_component", box("a"));
    expect([model.count("a"), mock.connections]).toEqual([1, 1]);
  });

  test("that has not answered the handshake is BUSY, not absent", async () => {
    const { relay, mock } = await withApplication({ args: QUICK });
    mock.freeze();
    expect((await relay.fails("create_component", box("a"))).error).toBe("SKETCHUP_BUSY");
    expect((await relay.call("list_hosts")).hosts[0]).toMatchObject({ host: "sketchup", state: "busy" });
    mock.thaw();
    expect((await relay.call("get_model")).host).toBe("sketchup");
  });

  test("that says why it is busy is quoted", async () => {
    const { relay, mock } = await withApplication();
    await relay.call("get_model");
    const error = { code: ERROR_CODES.BUSY, message: "Waiting at: Pick a point." };
    mock.tamper = (message, socket) => message.result !== undefined && socket.write(frame({ id: message.id, error }));
    expect((await relay.fails("get_model")).message).toMatch(/^SKETCHUP_BUSY: Waiting at: Pick a point/);
  });
});

describe("long work", () => {
  const SHORT = ["--timeout-ms", "700", ...QUICK];

  test("answers with a key, goes on, and is collected", async () => {
    const { relay, model } = await withApplication({ args: SHORT });
    const held = holdNextEdit(model);
    const { error, key } = await relay.fails("create_component", box("a"));
    expect(error).toBe("SKETCHUP_STILL_RUNNING");
    expect(await relay.fails("get_call_result", { key })).toMatchObject({ outcome: "unknown", key });
    held.release();
    expect(await relay.call("get_call_result", { key })).toMatchObject({ name: "a" });
    await relay.call("create_component", box("a"));
    expect(model.count("a")).toBe(2);
  });

  test("is not doubled by a retry, even through a new relay after a kill", async () => {
    const { relay, model, computer } = await withApplication({ args: SHORT });
    const held = holdNextEdit(model);
    const { key } = await relay.fails("create_component", box("a"));
    expect((await relay.fails("create_component", { dimensions: "[1,1,1]", name: "a", type: "box" })).key).toBe(key);
    process.kill(relay.pid, "SIGKILL");
    held.release();
    const next = await start({ computer });
    expect(await next.call("create_component", box("a"))).toMatchObject({ name: "a", attached: true });
    expect(model.count("a")).toBe(1);
  });

  test("is not attached to by another client's deliberate copy", async () => {
    const { relay, model, computer } = await withApplication({ args: SHORT });
    const held = holdNextEdit(model);
    await relay.fails("create_component", box("a"));
    held.release();
    await (await start({ computer })).call("create_component", box("a"));
    expect(model.count("a")).toBe(2);
  });

  test("holds later calls in the relay, and they time out together without running", async () => {
    const { relay, model } = await withApplication({ args: SHORT });
    const held = holdNextEdit(model);
    const first = relay.fails("create_component", box("first"));
    await held.started;
    await sleep(50);
    const began = Date.now();
    const later = await Promise.all(["a", "b", "c"].map((name) => relay.fails("create_component", box(name))));
    expect(Date.now() - began).toBeLessThan(1400);
    expect(later.map(({ error, outcome }) => [error, outcome])).toEqual(
      Array(3).fill(["SKETCHUP_BUSY", "nothing_changed"]),
    );
    held.release();
    await relay.call("get_call_result", { key: (await first).key });
    expect((await relay.call("get_model")).total).toBe(1);
  });

  test("does not make the calls pipelined behind it BUSY, nor change their order", async () => {
    const { relay, model } = await withApplication({ args: QUICK });
    await relay.call("get_model");
    model.during = () => sleep(350);
    const names = ["a", "b", "c", "d", "e"];
    await Promise.all(names.map((name) => relay.call("create_component", box(name))));
    expect(model.entities.map((entity) => entity.name)).toEqual(names);
  });

  test.each([2025, 2026])("reports progress in the era of %i", async (era) => {
    const { relay, model } = await withApplication({ era });
    model.during = async (progress) => {
      for (const done of [1, 3]) await sleep(250).then(() => progress(done, 4));
      await sleep(50);
    };
    const seen = [];
    await relay.call("create_component", box("a"), { onprogress: ({ progress }) => seen.push(progress) });
    expect(seen).toEqual([25, 75]);
  });
});

describe("a cancelled call", () => {
  function cancellable(relay, name) {
    const controller = new AbortController();
    relay.call("create_component", box(name), { signal: controller.signal }).catch(() => {});
    return () => controller.abort();
  }

  test("never runs if it waited in the relay", async () => {
    const { relay, model } = await withApplication();
    const held = holdNextEdit(model);
    const first = relay.call("create_component", box("first"));
    await held.started;
    const cancel = cancellable(relay, "queued");
    await sleep(100).then(cancel);
    await sleep(100).then(held.release);
    await first;
    expect((await relay.call("get_model")).total).toBe(1);
  });

  test("never runs if it waited in the host, and a retry then runs once", async () => {
    const { relay, mock, model } = await withApplication();
    await relay.call("get_model");
    mock.freeze();
    const cancel = cancellable(relay, "a");
    await sleep(200).then(cancel);
    await sleep(200).then(() => mock.thaw());
    expect((await relay.call("get_model")).total).toBe(0);
    expect((await relay.call("create_component", box("a"))).attached).toBeUndefined();
    expect(model.count("a")).toBe(1);
  });

  test("that had started is attached to by a retry", async () => {
    const { relay, model } = await withApplication();
    const held = holdNextEdit(model);
    const cancel = cancellable(relay, "a");
    await held.started;
    cancel();
    const retry = relay.call("create_component", box("a"));
    await sleep(100).then(held.release);
    expect(await retry).toMatchObject({ name: "a", attached: true });
    expect(model.count("a")).toBe(1);
  });

  test("whose cancellation crossed its answer is attached to by a retry", async () => {
    const { relay, model } = await withApplication();
    const send = vi.spyOn(relay.client.transport, "send");
    await relay.call("create_component", box("a"));
    const requestId = send.mock.calls.at(-1)[0].id;
    await relay.client.transport.send({ jsonrpc: "2.0", method: "notifications/cancelled", params: { requestId } });
    expect((await relay.call("create_component", box("a"))).attached).toBe(true);
    expect(model.count("a")).toBe(1);
  });
});

test("two relays share a host with nothing lost, and two deliberate copies both run", async () => {
  const { relay, model, computer } = await withApplication();
  const relays = [relay, await start({ computer })];
  await Promise.all(
    relays.flatMap((each) => Array.from({ length: 20 }, () => each.call("create_component", box("same")))),
  );
  expect(model.count("same")).toBe(40);
});

test("an unknown argument is an error, and nothing is sent", async () => {
  const { relay, model } = await withApplication();
  const { message } = await relay.fails("create_component", { type: "box", size: [1, 2, 3] });
  expect(message).toMatch(/^INVALID_ARGUMENT: unknown argument "size".*dimensions.*Nothing was changed/);
  expect(model.transactions).toEqual([]);
});

test("get_selection returns what is selected, and tools can act on it", async () => {
  const { relay, model } = await withApplication();
  for (const name of ["门", "b"]) await relay.call("create_component", box(name));
  model.selected = [...model.entities];
  expect((await relay.call("get_selection")).entities).toMatchObject([{ name: "门", size: [1, 1, 1] }, { name: "b" }]);
  await relay.call("delete_component", { ids: ["@selection"] });
  expect(model.transactions.at(-1)).toMatchObject({
    if_revision: 2,
    operations: [{ targets: ["doc-1:0", "doc-1:1"] }],
  });
});

test("a connection that the host dropped while idle is made again unnoticed", async () => {
  const { relay, mock, model } = await withApplication();
  await relay.call("get_model");
  const [socket] = mock.sockets;
  await once(socket.end(), "close");
  await relay.call("create_component", box("a"));
  expect(model.count("a")).toBe(1);
});
