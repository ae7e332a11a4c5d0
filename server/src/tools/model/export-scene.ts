import { basename, extname } from "node:path";
import * as z from "zod";
import { decodeMesh } from "#protocol/mesh";
import { MM_PER_UNIT } from "#protocol/units";
import type { Part } from "../../engineering/formats/types.ts";
import { invalid } from "../../relay/failure.ts";
import type { Fields } from "../../relay/report.ts";
import { viewOf } from "../../relay/scratch.ts";
import type { Session } from "../../relay/session.ts";
import { ids, outputFile, size } from "../arguments.ts";
import { type Call, tool } from "../tool.ts";
import { visibleLeaves } from "../visible.ts";

const FORMATS = ["step", "stl", "obj", "glb", "3mf"] as const;
type Format = (typeof FORMATS)[number];

interface Request {
  call: Call;
  session: Session;
  targets?: string[];
  path: string;
  overwrite?: boolean;
  tolerance: number;
}

async function exportStep({ call, session, targets, path, overwrite }: Request): Promise<Fields> {
  const view = await viewOf(session, targets);
  const leaves = visibleLeaves((await view.ask("geometry", { targets, form: "exact" })).items, targets);
  const { data, ids: written } = await view.ask("step", { targets: leaves.map(({ entity }) => entity.id) });
  return { ...call.files.write(path, data, overwrite), count: written.length, checked: false, file_units: "mm" };
}

async function exportMesh(format: Exclude<Format, "step">, request: Request): Promise<Fields> {
  const { call, session, targets, path, overwrite, tolerance } = request;
  const { items } = await session.ask("geometry", { targets, form: "mesh", tolerance });
  const parts = visibleLeaves(items, targets).flatMap(({ entity: { id, name, material }, shape }): Part[] =>
    shape.format === "mesh" && shape.triangles ? [{ name: name || id, material, mesh: decodeMesh(shape) }] : [],
  );
  if (!parts.length) throw invalid("There is no solid, surface or mesh to export.");
  const write = (data: string | Uint8Array, file_units: string = call.units): Fields => ({
    ...call.files.write(path, data, overwrite),
    count: parts.length,
    triangles: parts.reduce((sum, { mesh }) => sum + mesh.triangles.length / 3, 0),
    file_units,
  });
  const mmPerUnit = MM_PER_UNIT[call.units];
  if (format === "stl") return write((await import("../../engineering/formats/stl.ts")).writeStl(parts, mmPerUnit));
  if (format === "glb") return write(await (await import("../../engineering/formats/glb.ts")).writeGlb(parts), "m");
  if (format === "3mf") return write((await import("../../engineering/formats/threemf.ts")).write3mf(parts), "mm");
  const beside = path.replace(/\.obj$/i, ".mtl");
  const { obj, mtl } = (await import("../../engineering/formats/obj.ts")).writeObj(parts, mmPerUnit, basename(beside));
  if (mtl) call.files.write(call.files.output(beside, "", ["mtl"], overwrite), mtl, overwrite);
  return { ...write(obj), materials: mtl && beside };
}

function formatOf(format: Format | undefined, path: string | undefined): Format {
  const extension = extname(path ?? "")
    .slice(1)
    .toLowerCase()
    .replace(/^stp$/, "step");
  const named = FORMATS.find((each) => each === extension);
  if (format && named && format !== named)
    throw invalid(`The format is ${format}, but the path ends in .${extension}.`);
  if (format ?? named) return (format ?? named) as Format;
  throw invalid(`Give format, or a path that ends in one: ${FORMATS.join(", ")}.`);
}

export const exportScene = tool({
  name: "export_scene",
  description:
    "Write the visible model, or ids, to a file in the output folder. STEP is not checked here; export_step does that.",
  effect: "writes",
  input: {
    format: z.preprocess((text) => (typeof text === "string" ? text.toLowerCase() : text), z.enum(FORMATS)).optional(),
    ids: ids.optional(),
    ...outputFile,
    tolerance: size.default(0.02).describe("Of facets"),
  },
  async run({ ids: targets, overwrite, tolerance, ...args }, call) {
    const format = formatOf(args.format, args.path);
    const session = await call.session();
    const stem = targets?.length === 1 ? targets[0] : session.document.name;
    const path = call.files.output(args.path, stem, format === "step" ? ["step", "stp"] : [format], overwrite);
    const request = { call, session, targets, path, overwrite, tolerance };
    return { format, ...(await (format === "step" ? exportStep(request) : exportMesh(format, request))) };
  },
});
