import { existsSync } from "node:fs";
import { type Files, fileNameFor } from "../relay/files.ts";
import type { Fields } from "../relay/report.ts";
import type { Attached } from "./contract.ts";

/** A reply for a terminal: its picture goes to a free name in the output folder, unless the call saved it already. */
export function withPictureSaved({ picture, scene: _, ...reply }: Fields, files: Files): Fields {
  if (reply.path) return reply;
  const { base64, name, jpg } = picture as Attached;
  const numbered = (number: number): string =>
    files.absolute(`./${fileNameFor(name)}-${number}.${jpg ? "jpg" : "png"}`);
  let number = 1;
  while (existsSync(numbered(number))) number++;
  return { ...reply, ...files.write(numbered(number), Buffer.from(base64, "base64")) };
}
