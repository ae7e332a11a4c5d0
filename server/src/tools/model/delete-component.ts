import { oneOrMany, targetsOf } from "../selectors.ts";
import { modellingTool } from "../tool.ts";

export const deleteComponent = modellingTool({
  name: "delete_component",
  description: "Delete entities, with all inside them.",
  destructive: true,
  input: oneOrMany,
  plan: (args, plan) => ({ entity: plan.add({ op: "delete", targets: targetsOf(args) }) }),
});
