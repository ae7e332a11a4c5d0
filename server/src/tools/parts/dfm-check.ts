import { id } from "../arguments.ts";
import { tool } from "../tool.ts";
import { checkEntity, processName, shownIn } from "./manufacturability.ts";

export const dfmCheck = tool({
  name: "dfm_check",
  description:
    "Check that a solid, mesh or group can be made: walls, holes, radii. Milling needs walls of 1.5 mm, holes one diameter from the edge, radii of 0.5 mm. Advice does not fail it.",
  effect: "reads",
  input: { id, process: processName.describe("milling (default), printing, sheet, or the shop's own") },
  run: async (args, call) => ({ ...shownIn(call.units, await checkEntity(call, args.id, args.process)) }),
});
