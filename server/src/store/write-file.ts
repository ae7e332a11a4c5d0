import { randomBytes } from "node:crypto";
import { closeSync, mkdirSync, openSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Writes a file whole or not at all. Without `overwrite`, one that exists is left alone and EEXIST is thrown. */
export function writeWhole(path: string, data: string | Uint8Array, overwrite: boolean): void {
  mkdirSync(dirname(path), { recursive: true });
  const temporary = join(dirname(path), `.cadrelay-${randomBytes(6).toString("hex")}.tmp`);
  try {
    writeFileSync(temporary, data, { flag: "wx", flush: true });
    // A rename always replaces, so the name is claimed first.
    if (!overwrite) closeSync(openSync(path, "wx"));
    renameSync(temporary, path);
  } finally {
    rmSync(temporary, { force: true });
  }
}
