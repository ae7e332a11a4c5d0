import type { Made, Report } from "../../relay/report.ts";
import { allInstances, id, size } from "../arguments.ts";
import { edges } from "../selectors.ts";
import { modellingTool } from "../tool.ts";

const chosen = edges.prefault("corners");
const report = (made: Made): Report => ({ entity: made, counts: { edges_changed: made } });

export const filletEdges = modellingTool({
  name: "fillet_edges",
  description:
    "Round sharp edges. corners: the outside vertical ones. top, bottom: that outline, not its holes. A filter takes " +
    "edges that pass all its tests; farthest: at the extreme in a direction; nearest: one for each point; outer: not on a hole.",
  input: { id, radius: size, edges: chosen, ...allInstances },
  plan: ({ id, radius, edges, all_instances }, plan) =>
    report(plan.add({ op: "fillet", target: id, radius, edges, all_instances })),
});

export const chamferEdges = modellingTool({
  name: "chamfer_edges",
  description: "Bevel sharp edges, chosen as in fillet_edges.",
  input: { id, distance: size, edges: chosen, ...allInstances },
  plan: ({ id, distance, edges, all_instances }, plan) =>
    report(plan.add({ op: "chamfer", target: id, distance, edges, all_instances })),
});
