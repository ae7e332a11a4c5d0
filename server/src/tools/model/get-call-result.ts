import * as z from "zod";
import type { Tool } from "../tool.ts";

export const getCallResult: Tool = {
  name: "get_call_result",
  description: "Wait for the outcome of a call that was still running or unknown, by the key in its reply.",
  effect: "local",
  access: "read",
  schema: z.strictObject({ key: z.string().min(1) }),
  collect: "key",
};
