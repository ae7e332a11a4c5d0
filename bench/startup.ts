import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { frame } from "#protocol/framing";
import { COMMAND, freshHome, median, type Row, timed } from "./kit.ts";

const HANDSHAKE = { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: { name: "bench", version: "1" } };

async function toToolList(env: NodeJS.ProcessEnv): Promise<number> {
  const start = performance.now();
  const child = spawn(process.execPath, [COMMAND], { env, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const send = (message: object) => child.stdin.write(frame({ jsonrpc: "2.0", ...message }));
  send({ id: 1, method: "initialize", params: HANDSHAKE });
  await lines.next();
  send({ method: "notifications/initialized" });
  send({ id: 2, method: "tools/list" });
  const { result } = JSON.parse((await lines.next()).value);
  const ms = performance.now() - start;
  child.stdin.end();
  await once(child, "exit");
  if (!result.tools.length) throw new Error("No tool was listed.");
  return ms;
}

export async function run(): Promise<Row[]> {
  const env = freshHome();
  const [ours, bare]: number[][] = [[], []];
  for (let round = 0; round < 21; round++) {
    ours.push(await toToolList(env));
    bare.push(await timed(() => once(spawn(process.execPath, ["-e", "0"], { env }), "exit")));
  }
  return [{ name: "Spawn to `tools/list`, against `node -e 0`", value: median(ours), baseline: median(bare), goal: 5 }];
}
