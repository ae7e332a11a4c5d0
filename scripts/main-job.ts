import type { Reply } from "../server/src/conformance/probe.ts";
import { NEMA_17 } from "../server/src/conformance/solids.ts";
import type { Connection } from "./connect.ts";

interface Check {
  pass: boolean;
  violations: { message: string }[];
  measured: { min_hole_to_edge_mm: number };
}

const measures = ({ volume, faces, edges }: Reply): string =>
  `${volume.toFixed(2)} mm3, ${faces} faces, ${edges} edges`;

const verdict = ({ pass, violations, measured }: Check): string =>
  `${pass ? "passes" : "fails"}; hole to edge ${measured.min_hole_to_edge_mm.toFixed(2)} mm. ${violations.map(({ message }) => message).join(" ")}`;

/** A NEMA 17 motor mount, as a model would make it: too round at first, then put right, checked and exported. */
export async function mainJob(call: Connection["call"], say: (line: string) => void) {
  async function step<R>(tool: string, args: object, tell: (reply: R) => string): Promise<R> {
    say(`> ${tool} ${JSON.stringify(args)}`);
    const reply = await call<R>(tool, args);
    say(`  ${tell(reply)}`);
    return reply;
  }
  const id = "mount";
  const plate = await step("make_plate_with_holes", { name: id, ...NEMA_17 }, measures);
  const r8 = await step("fillet_edges", { id, radius: 8, edges: "corners" }, measures);
  const failedCheck = await step("dfm_check", { id }, verdict);
  const refusal = await step<{ path: string }>("export_step", { id }, ({ path }) => path).then(
    () => Promise.reject(new Error("export_step wrote a part that fails its check.")),
    (error: Error) => error.message,
  );
  say(`  ${refusal}`);
  await step<Reply>("undo", {}, ({ entities }) => measures(entities[0]));
  const r4 = await step("fillet_edges", { id, radius: 4, edges: "corners" }, measures);
  const passedCheck = await step("dfm_check", { id }, verdict);
  const exported = await step<{ path: string; checked: boolean }>("export_step", { id }, ({ path }) => path);
  const imported = await step<Reply>("import_file", { path: exported.path, name: "read back" }, ({ entities }) =>
    measures(entities[0]),
  );
  const [readBack] = imported.entities;
  if (Math.abs(readBack.volume - r4.volume) > 0.001)
    throw new Error("The STEP file does not read back with the same volume.");
  return { plate, r8, failedCheck, refusal, passedCheck, exported, readBack };
}
