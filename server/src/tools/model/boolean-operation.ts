import * as z from "zod";
import { allInstances, id, ids } from "../arguments.ts";
import { modellingTool } from "../tool.ts";

export const booleanOperation = modellingTool({
  name: "boolean_operation",
  description:
    "Join tools to, cut them from, or intersect them with a target solid. The tools are used up unless kept.",
  destructive: true,
  input: {
    operation: z.enum(["union", "difference", "intersection"]),
    target_id: id,
    tool_ids: ids,
    keep_tools: z.boolean().optional(),
    ...allInstances,
  },
  plan: ({ operation, target_id, tool_ids, keep_tools, all_instances }, plan) => ({
    entity: plan.add({ op: "boolean", operation, target: target_id, tools: tool_ids, keep_tools, all_instances }),
  }),
});
