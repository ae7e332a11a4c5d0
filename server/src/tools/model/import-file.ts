import { extname, parse } from "node:path";
import * as z from "zod";
import { type Circle, mapCurve, type Path } from "#protocol/curves";
import { MAX_NAME_LENGTH } from "#protocol/limits";
import { scaling } from "#protocol/matrix";
import { encodeMesh, mapMesh } from "#protocol/mesh";
import type { Naming } from "#protocol/operations";
import { MM_PER_UNIT } from "#protocol/units";
import { FormatError, type Reading } from "../../engineering/formats/types.ts";
import { invalid } from "../../relay/failure.ts";
import type { Plan } from "../../relay/plan.ts";
import type { Report } from "../../relay/report.ts";
import { named, namingOf } from "../arguments.ts";
import { modellingTool } from "../tool.ts";

const READERS: Record<string, (bytes: Uint8Array) => Promise<Reading>> = {
  ".stl": async (bytes) => (await import("../../engineering/formats/stl.ts")).readStl(bytes),
  ".obj": async (bytes) => (await import("../../engineering/formats/obj.ts")).readObj(bytes),
  ".dxf": async (bytes) => (await import("../../engineering/formats/dxf-read.ts")).readDxf(bytes),
  ".3dm": async (bytes) => (await import("../../engineering/formats/rhino.ts")).read3dm(bytes),
};
const STEP = [".step", ".stp", ".p21"];

function insertAll(plan: Plan, reading: Reading, naming: Naming, keepNames: boolean): Report {
  const assumed = reading.mmPerUnit ? undefined : (plan.statedUnits ?? "mm");
  plan.bareLengths ||= assumed !== undefined && !plan.statedUnits;
  const factor = reading.mmPerUnit ?? MM_PER_UNIT[assumed ?? "mm"];
  const toMm = scaling([factor, factor, factor]);
  const items = [...reading.parts, ...reading.curves];
  if (!items.length) throw new FormatError(`It holds nothing that cadrelay reads. ${reading.notes.join(" ")}`);
  const entities = items.map((item, index) => {
    const numbered = items.length > 1 ? { ...naming, name: `${naming.name}_${index + 1}` } : naming;
    const own =
      keepNames && items.length > 1 && item.name
        ? { ...naming, name: item.name.slice(0, MAX_NAME_LENGTH - 20) }
        : numbered;
    const made =
      "mesh" in item
        ? plan.add({
            op: "insert",
            naming: own,
            shape: encodeMesh(factor === 1 ? item.mesh : mapMesh(item.mesh, toMm)),
          })
        : plan.add({ op: "curve", naming: own, curve: mapCurve(item.curve as Path | Circle, toMm) });
    const [tag, material] = [
      item.tag?.slice(0, MAX_NAME_LENGTH) || undefined,
      "material" in item ? item.material : undefined,
    ];
    if (tag || material) plan.add({ op: "set", targets: [made], tag, material });
    return made;
  });
  const unitNote = assumed ? [`The file states no units, and was read in ${assumed}. Check the size.`] : [];
  return { entities, fields: { notes: [...unitNote, ...reading.notes] } };
}

export const importFile = modellingTool({
  name: "import_file",
  description:
    "Import STEP (exact solids), STL, OBJ, 3DM (meshes), DXF (curves), or in SketchUp a .skp. A file that states no units is read in `units`.",
  input: { path: z.string().min(1), ...named },
  async plan(args, plan) {
    const extension = extname(plan.files.input(args.path)).toLowerCase();
    if (extension === ".skp") {
      const path = plan.files.input(args.path);
      return { entities: [plan.add({ op: "place_file", path, naming: namingOf(args, parse(path).name) })] };
    }
    if (!STEP.includes(extension) && !READERS[extension]) {
      throw invalid(
        `"${extension}" files cannot be imported. These can: ${[...STEP, ...Object.keys(READERS)].join(", ")}.`,
      );
    }
    const { path, bytes } = await plan.files.read(args.path);
    const naming = namingOf(args, parse(path).name);
    if (STEP.includes(extension))
      return { entities: [plan.add({ op: "insert", naming, shape: { format: "step", data: bytes.toString() } })] };
    try {
      return insertAll(plan, await READERS[extension](bytes), naming, args.name === undefined && !args.replace);
    } catch (error) {
      throw error instanceof FormatError ? invalid(`${path}: ${error.message}`) : error;
    }
  },
});
