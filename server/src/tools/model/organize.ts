import * as z from "zod";
import { invalid } from "../../relay/failure.ts";
import type { Made } from "../../relay/report.ts";
import { name, namingOf } from "../arguments.ts";
import { oneOrMany, targetsOf } from "../selectors.ts";
import { modellingTool } from "../tool.ts";

export const organize = modellingTool({
  name: "organize",
  description:
    'Group or ungroup entities, and set their (or the new group\'s) name, tag ("" clears it) and visibility.',
  input: {
    ...oneOrMany,
    action: z.enum(["set", "group", "ungroup"]).default("set"),
    name: name.optional(),
    tag: z
      .union([name, z.literal("")])
      .meta({ type: "string" })
      .optional(),
    hidden: z.boolean().optional(),
  },
  plan(args, plan) {
    const { action, hidden } = args;
    const targets = targetsOf(args);
    const as = plan.label();
    const made: Made = { result: as };
    if (action === "group") plan.add({ op: "group", as, targets, naming: namingOf(args, "group") });
    if (action === "ungroup") for (const target of targets) plan.add({ op: "ungroup", as, target });

    const settings = {
      name: action === "group" ? undefined : args.name,
      tag: args.tag === "" ? null : args.tag,
      hidden,
    };
    if (Object.values(settings).some((value) => value !== undefined)) {
      plan.add(
        action === "set" ? { op: "set", as, targets, ...settings } : { op: "set", targets: [made], ...settings },
      );
    } else if (action === "set") throw invalid("Give name, tag or hidden, or an action.");
    return action === "group" || (action === "set" && targets.length === 1) ? { entity: made } : { entities: [made] };
  },
});
