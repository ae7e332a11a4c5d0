import * as z from "zod";
import { hostFailure } from "../../relay/failure.ts";
import { tool } from "../tool.ts";

export const evalRuby = tool({
  name: "eval_ruby",
  description:
    "Run Ruby in SketchUp as one undo step, and get its value and printed output. An error undoes its changes to the " +
    "model. Its lengths are inches. Do not start an operation in it. The user must allow scripts in SketchUp's menu.",
  effect: "edits",
  access: "admin",
  destructive: true,
  input: { code: z.string().min(1).max(1_000_000) },
  async run({ code }, call) {
    const session = await call.session();
    const { application, title } = session.host;
    if (application !== "sketchup") throw hostFailure(application, "UNSUPPORTED", `${title} runs no Ruby.`);
    return session.edit("script", { code });
  },
});
