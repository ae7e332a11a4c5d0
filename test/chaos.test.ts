import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { frame } from "#protocol/framing";
import { freshComputer, start } from "./support/client.ts";
import { box, garbleNextEdit, openApplication } from "./support/mocked.ts";

const EDITS = 1000;
const AT_ONCE = 5;
const args = ["--start-ms", "120", "--timeout-ms", "200"];

const FAULTS = ["none", "freeze", "stall", "split", "drop", "drop early", "cancel", "kill relay", "kill host"] as const;
const rounds = fc.sample(
  fc.record({
    fault: fc.constantFrom(...FAULTS, "none", "split", "cancel", "drop"),
    dice: fc.nat(999),
    byKey: fc.boolean(),
  }),
  { seed: 20270104, numRuns: EDITS / AT_ONCE, unbiased: true },
);

test("of 1,000 edits under random stalls, splits, drops, cancels and kills, none is lost, doubled or misreported", async () => {
  const computer = freshComputer();
  let { mock, model } = await openApplication(computer);
  let relay = await start({ computer, args });
  const attempt = (tool, input, options) =>
    relay.call(tool, input, options).then(
      (reply) => ({ outcome: "applied", ...reply }),
      (error) => error.cause ?? { outcome: "no reply" },
    );
  const until = async (tool, input) => {
    while ((await attempt(tool, input)).outcome !== "applied") await sleep(20);
  };
  await until("get_model");
  const seen = new Set();

  for (const [round, { fault, dice, byKey }] of rounds.entries()) {
    const names = Array.from({ length: AT_ONCE }, (_, i) => `零件 ${round}.${i}`);
    const cancel = new AbortController();
    let messagesLeft = dice % 10;
    const onNth = (act) => (_, socket) => {
      if (messagesLeft--) return false;
      act(socket);
      throw new Error("the connection is gone");
    };
    const stall = (ms) => () => {
      model.during = undefined;
      return sleep(ms);
    };
    const lasting = [];
    if (fault === "freeze") {
      mock.freeze();
      lasting.push(sleep(dice / 4).then(() => mock.thaw()));
    }
    if (fault === "stall" || fault === "kill relay") model.during = stall(fault === "stall" ? dice / 3 : 300);
    if (fault === "drop") garbleNextEdit(mock, (socket, message) => socket.end(frame(message).slice(0, dice % 200)));
    if (fault === "drop early")
      mock.tamper = onNth((socket) => (dice % 4 < 2 ? socket.resetAndDestroy() : socket.destroy()));
    if (fault === "kill host") mock.tamper = onNth(() => mock.stop({ crash: true }));
    if (fault === "split") {
      mock.tamper = async (message, socket) => {
        const bytes = Buffer.from(frame(message));
        socket.write(bytes.subarray(0, dice % bytes.length));
        await sleep(1);
        await new Promise((resolve) => socket.write(bytes.subarray(dice % bytes.length), resolve));
        return true;
      };
    }
    if (fault === "cancel") {
      model.during = () => sleep(dice % 4);
      lasting.push(sleep(dice % 13).then(() => cancel.abort()));
    }

    const replies = await Promise.all(
      names.map((name) => attempt("create_component", box(name), { signal: cancel.signal })),
    );
    await Promise.all(lasting);
    mock.tamper = undefined;
    model.during = undefined;
    if (fault === "kill relay") {
      process.kill(relay.pid, "SIGKILL");
      relay = await start({ computer, args });
    }
    if (fault === "kill host") {
      mock.stop({ crash: true });
      ({ mock } = await openApplication(computer, {}, model));
      await until("select_host", { host: "sketchup" });
    }

    for (const [index, name] of names.entries()) {
      let reply = replies[index];
      for (;;) {
        seen.add(`${reply.error ?? reply.outcome}${reply.attached ? ", attached" : ""}`);
        if (reply.outcome === "applied") break;
        // The record died with the host. The reply said so, and the client looks at the model.
        if (fault === "kill host" && reply.outcome === "unknown" && model.count(name)) break;
        if (reply.outcome === "nothing_changed") expect(model.count(name), `${fault}: ${reply.message}`).toBe(0);
        const collects = byKey && reply.key && fault !== "kill host";
        reply = await (collects
          ? attempt("get_call_result", { key: reply.key })
          : attempt("create_component", box(name)));
      }
      if (reply.outcome === "applied") expect(reply.name).toBe(name);
      expect(model.count(name), `${name} after ${fault}`).toBe(1);
    }
  }

  await sleep(300);
  expect(new Set(model.entities.map((entity) => entity.name)).size).toBe(EDITS);
  expect(model.entities).toHaveLength(EDITS);
  const reached = [
    "SKETCHUP_BUSY",
    "SKETCHUP_STILL_RUNNING",
    "SKETCHUP_OUTCOME_UNKNOWN",
    "no reply",
    "applied, attached",
  ];
  expect([...seen]).toEqual(expect.arrayContaining(reached));
}, 300_000);
