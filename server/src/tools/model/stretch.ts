import * as z from "zod";
import { box } from "../arguments.ts";
import { oneOrMany, targetsOf } from "../selectors.ts";
import { move } from "../sketching/schemas.ts";
import { modellingTool } from "../tool.ts";

export const stretch = modellingTool({
  name: "stretch",
  description:
    "Move all that lies in box by vector: whole entities, and the corners, holes and faces of those that straddle it. " +
    "Box one end of a cabinet to widen it, or a window with its opening. " +
    "Acts on id or ids, else the whole document. tilt: let flat faces change slope.",
  input: {
    box,
    vector: move,
    ...oneOrMany,
    tilt: z.boolean().optional(),
  },
  plan(args, plan) {
    const targets = args.id === undefined && !args.ids ? undefined : targetsOf(args);
    return { entities: [plan.add({ op: "stretch", targets, box: args.box, vector: args.vector, tilt: args.tilt })] };
  },
});
