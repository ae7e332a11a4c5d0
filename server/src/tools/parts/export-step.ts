import { Failure } from "../../relay/failure.ts";
import { viewOf } from "../../relay/scratch.ts";
import { id, outputFile } from "../arguments.ts";
import { tool } from "../tool.ts";
import { checkInView, processName, shownIn } from "./manufacturability.ts";

export const exportStep = tool({
  name: "export_step",
  description: "Write a part as STEP for manufacture. Refused unless dfm_check passes for the process.",
  effect: "writes",
  input: { id, process: processName, ...outputFile },
  async run(args, call) {
    // One fixed copy serves the check and the file, whatever the user does to the model meanwhile.
    const view = await viewOf(await call.session(), [args.id]);
    const [entity] = view.entities;
    const name = entity.name || entity.id;
    const { verdict, checked } = await checkInView(call, view, entity, args.process);
    const { pass, violations, ...rest } = shownIn(call.units, verdict);
    if (!pass) {
      const causes = violations.map(
        (each) => `${each.rule}${each.entity ? ` in "${each.entity}"` : ""}: ${each.message}`,
      );
      const message = `"${name}" fails the ${verdict.process} rules, so no file was written. ${causes.join(" ")}`;
      throw new Failure("DFM_FAILED", message, { violations, measured: verdict.measured, units: call.units });
    }
    const path = call.files.output(args.path, name, ["step", "stp"], args.overwrite);
    const { data } = await view.ask("step", { targets: checked });
    return { ...call.files.write(path, data, args.overwrite), checked: true, ...rest, file_units: "mm" };
  },
});
