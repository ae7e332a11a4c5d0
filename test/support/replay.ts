import { randomUUID } from "node:crypto";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { createInterface } from "node:readline";
import { expect } from "vitest";
import { frame } from "#protocol/framing";
import { METHODS } from "#protocol/methods";
import { addressOf } from "../../server/src/relay/addresses.ts";

export const vectors = (name) => JSON.parse(readFileSync(`protocol/vectors/${name}.json`, "utf8")).cases;

const isVariable = (value) => typeof value === "string" && value.startsWith("$");

function match(actual, wanted, variables, path) {
  if (isVariable(wanted)) {
    expect(actual, path).toBeDefined();
    variables[wanted] ??= actual;
    expect(actual, path).toBe(variables[wanted]);
  } else if (typeof wanted === "number") expect(actual, path).toBeCloseTo(wanted, 4);
  else if (typeof wanted !== "object") expect(actual, path).toBe(wanted);
  else {
    if (Array.isArray(wanted)) expect(actual, path).toHaveLength(wanted.length);
    for (const key of Object.keys(wanted)) match(actual?.[key], wanted[key], variables, `${path}.${key}`);
  }
}

/** Plays one of the protocol's conversations against a host with an empty document, whatever its language. */
export async function replay({ endpoint, token }, { steps }) {
  const socket = connect(addressOf(endpoint));
  const lines = createInterface({ input: socket })[Symbol.asyncIterator]();
  const variables = { $token: token, $soon: Date.now() + 60_000, $past: Date.now() - 1000 };
  for (const key of ["$key1", "$key2", "$key3"]) variables[key] = randomUUID();
  const methods = new Map();
  try {
    for (const step of steps) {
      if (step.send) {
        const messages = JSON.parse(JSON.stringify(step.send), (_, value) =>
          isVariable(value) ? variables[value] : value,
        );
        for (const { id, method } of messages) methods.set(id, method);
        socket.write(messages.map(frame).join(""));
        continue;
      }
      let line = await lines.next();
      while (line.value?.includes('"progress"')) line = await lines.next();
      expect(line.done, "whether the host hung up").toBe(step.closed ?? false);
      if (step.closed) continue;
      const message = JSON.parse(line.value);
      match(message, step.expect, variables, line.value);
      if (message.result) METHODS[methods.get(message.id)].result.parse(message.result);
    }
  } finally {
    socket.destroy();
  }
}
