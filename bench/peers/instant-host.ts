import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { DISCOVERY_FOLDER } from "#protocol/discovery";
import { frame, LineReader } from "#protocol/framing";
import { MAX_MESSAGE_BYTES, PROTOCOL_VERSION } from "#protocol/limits";
import { METHODS } from "#protocol/methods";

// A host that does no work: it says that it is starting, and sends a ready answer. Measuring "5" gives 5 MB of it.
const document = { id: "1", name: "Bench", units: "mm", revision: 0 };
const box = {
  id: "1",
  name: "box",
  kind: "solid",
  min: [0, 0, 0],
  max: [1, 2, 3],
  volume: 6,
  area: 22,
  faces: 6,
  edges: 12,
};
const identity = { application: "sketchup", version: "mock", instance: randomUUID() };
const abilities = { methods: Object.keys(METHODS), operations: ["extrude"], formats: ["mesh"] };
const ANSWERS: Record<string, (params: { targets: string[] }) => object> = {
  hello: () => ({ ...identity, ...abilities, protocol: PROTOCOL_VERSION, tier: "stand-in", stand_in: true }),
  status: () => ({ document, open: [document] }),
  selection: () => ({ document, entities: [box] }),
  measure: ({ targets }) => ({
    document,
    entities: [{ ...box, centroid: box.min }],
    notes: "支".repeat(Number(targets[0]) * 333_333),
  }),
  transact: () => ({ document, changed: [box], deleted: [], results: { r0: { ids: [box.id] } } }),
};

const server = createServer({ noDelay: true }, (socket) => {
  const reader = new LineReader(MAX_MESSAGE_BYTES);
  socket.on("data", (chunk) => {
    for (const line of reader.push(chunk)) {
      const { id, method, params } = JSON.parse(line);
      if (method !== "hello") socket.write(frame({ jsonrpc: "2.0", method: "started", params: { id } }));
      socket.write(frame({ jsonrpc: "2.0", id, result: ANSWERS[method](params) }));
    }
  });
});

server.listen(0, "127.0.0.1", () => {
  const folder = join(process.env.CADRELAY_HOME as string, DISCOVERY_FOLDER);
  const endpoint = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(
    join(folder, "bench.json"),
    JSON.stringify({ ...identity, pid: process.pid, endpoint, token: randomUUID() }),
  );
  console.log("ready");
});
process.stdin.on("end", () => process.exit()).resume();
