import { HostError } from "#protocol/errors";
import type { OperationOf } from "#protocol/operations";
import { keep, type OcShape, oc, scoped } from "./runtime.ts";
import { compoundOf, listOf, usesOf } from "./topology.ts";

export type BooleanKind = OperationOf<"boolean">["operation"];

const BUILDERS = {
  union: "BRepAlgoAPI_Fuse",
  difference: "BRepAlgoAPI_Cut",
  intersection: "BRepAlgoAPI_Common",
} as const;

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
  return scoped(() => {
    const builder = keep(new oc[BUILDERS[kind]]());
    // Without Clear, each boolean leaks seven times as much.
    keep({ delete: () => builder.Clear() });
    builder.SetArguments(listOf([target]));
    builder.SetTools(listOf(tools));
    builder.SetNonDestructive(true);
    builder.SetToFillHistory(onUnused !== undefined);
    builder.Build(keep(new oc.Message_ProgressRange()));
    if (builder.HasErrors()) throw new HostError("FAILED", `The kernel could not work out this ${kind}.`);
    tools.forEach((tool, index) => {
      if (onUnused && usesOf(tool, "Face").every((face) => builder.IsDeleted(face))) onUnused(index);
    });
    const unifier = keep(new oc.ShapeUpgrade_UnifySameDomain(keep(builder.Shape()), true, true, false));
    unifier.Build();
    const solids = usesOf(keep(unifier.Shape()), "Solid");
    return solids.length === 1 ? solids[0] : compoundOf(solids);
  });
}
