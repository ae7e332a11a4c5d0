import type { BRepAlgoAPI_BuilderAlgo, TopoDS_Face } from "replicad-opencascadejs";
import { HostError } from "#protocol/errors";
import type { OperationOf } from "#protocol/operations";
import { add, boxCentre, boxSize, norm, reject, subtract, type Vec3 } from "#protocol/vector";
import { boundsOf } from "./measure.ts";
import { keep, type OcShape, oc, scoped } from "./runtime.ts";
import { planeAt } from "./surfaces.ts";
import { listOf, oneOf, partsOf, usesOf } from "./topology.ts";

export type BooleanKind = OperationOf<"boolean">["operation"];

const BUILDERS = {
  union: "BRepAlgoAPI_Fuse",
  difference: "BRepAlgoAPI_Cut",
  intersection: "BRepAlgoAPI_Common",
} as const;

function run(builder: BRepAlgoAPI_BuilderAlgo, shapes: OcShape[], history: boolean, what: string): OcShape {
  // Without Clear, each boolean leaks seven times as much.
  keep({ delete: () => builder.Clear() });
  builder.SetArguments(listOf(shapes));
  builder.SetNonDestructive(true);
  builder.SetToFillHistory(history);
  builder.Build(keep(new oc.Message_ProgressRange()));
  if (builder.HasErrors()) throw new HostError("FAILED", `The kernel could not work out this ${what}.`);
  return keep(builder.Shape());
}

/** With neighbouring faces on one surface, and edges on one curve, made one. */
export function unified(shape: OcShape): OcShape {
  const unifier = keep(new oc.ShapeUpgrade_UnifySameDomain(shape, true, true, false));
  unifier.Build();
  return keep(unifier.Shape());
}

function boolean(kind: BooleanKind, target: OcShape, tools: OcShape[], onUnused?: (tool: number) => void): OcShape {
  const builder = keep(new oc[BUILDERS[kind]]());
  builder.SetTools(listOf(tools));
  const result = run(builder, [target], onUnused !== undefined, kind);
  tools.forEach((tool, index) => {
    if (onUnused && usesOf(tool, "Face").every((face) => builder.IsDeleted(face))) onUnused(index);
  });
  return unified(result);
}

/**
 * One boolean with all the tools at once, which is far faster than one each. The result holds solids only, and may
 * hold none. `onUnused` hears of each tool that left no face in it.
 */
export function combine(
  kind: BooleanKind,
  target: OcShape,
  tools: OcShape[],
  onUnused?: (tool: number) => void,
): OcShape {
  return scoped(() => oneOf(usesOf(boolean(kind, target, tools, onUnused), "Solid")));
}

/** The flat faces in which a plane cuts a solid. */
export function slice(solid: OcShape, { origin, normal }: { origin: Vec3; normal: Vec3 }): TopoDS_Face[] {
  const box = boundsOf(solid);
  const reach = norm(boxSize(box));
  const middle = add(origin, reject(subtract(boxCentre(box), origin), normal));
  const plane = planeAt(middle, normal);
  const sheet = keep(keep(new oc.BRepBuilderAPI_MakeFace(plane, -reach, reach, -reach, reach)).Face());
  return usesOf(boolean("intersection", sheet, [solid]), "Face");
}

/** Whether any two faces cut through each other, which the validity check does not look for. */
export function crossesItself(shape: OcShape): boolean {
  return scoped(() => {
    const faces = partsOf(shape, "Face");
    if (faces.length < 2) return false;
    const split = run(keep(new oc.BRepAlgoAPI_BuilderAlgo()), faces, false, "check");
    return (["Face", "Wire"] as const).some((kind) => partsOf(split, kind).length !== partsOf(shape, kind).length);
  });
}
