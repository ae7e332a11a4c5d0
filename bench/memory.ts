import { execFileSync } from "node:child_process";
import { NEMA_17 } from "../server/src/conformance/solids.ts";
import { type Row, relay } from "./kit.ts";

function residentMb(pid: number): number {
  const [command, args, bytes] =
    process.platform === "win32"
      ? ["powershell", ["-Command", `(Get-Process -Id ${pid}).WorkingSet64`], 1]
      : ["ps", ["-o", "rss=", "-p", String(pid)], 1024];
  return (Number(execFileSync(command, args, { encoding: "utf8" })) * bytes) / 1e6;
}

export async function run(): Promise<Row[]> {
  const { call, pid } = await relay();
  // This loads the relay and every tool, and reaches no host.
  await call("select_host", { release: true });
  const before = residentMb(pid);
  let peak = 0;
  for (let round = 0; round < 1000; round++) {
    const id = `mount ${round}`;
    // No two are alike, since the host remembers geometry that it has met.
    await call("make_plate_with_holes", { name: id, ...NEMA_17, thickness: 6 + round / 1000 });
    await call("fillet_edges", { id, radius: 4 });
    await call("create_component", { type: "cylinder", name: "drill", diameter: 2, height: 9, position: [16, 0, -4] });
    await call("boolean_operation", { operation: "difference", target_id: id, tool_ids: ["drill"] });
    await call("transform_component", { id, move_by: [50 * round, 0, 0] });
    if (round % 5 === 4) peak = Math.max(peak, residentMb(pid));
  }
  return [
    { name: "Memory before the kernel loads, against the limit", value: before, baseline: 100, unit: "MB", goal: 1 },
    { name: "Peak memory over 5,000 edits, against the limit", value: peak, baseline: 600, unit: "MB", goal: 1 },
  ];
}
