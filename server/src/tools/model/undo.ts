import * as z from "zod";
import { tool } from "../tool.ts";

export const undo = tool({
  name: "undo",
  description:
    "Take back this client's last edit. Refused if someone has edited since; another client's step needs its key.",
  effect: "edits",
  destructive: true,
  input: { key: z.string().optional() },
  async run({ key }, call) {
    const reply = await (await call.session()).edit("undo", { step: key });
    call.relay.calls.closeStep(reply.key as string);
    return reply;
  },
});
