import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { Font } from "opentype.js";

const SUBSETS = ["latin", "latin-ext", "greek", "cyrillic", "cyrillic-ext", "vietnamese"];

let loading: Promise<Font[]> | undefined;

async function read(subset: string): Promise<Font> {
  // Node loads the CommonJS build, whose names stand under `default`, and the bundler loads the module.
  const loaded = await import("opentype.js");
  const { parse } = loaded.default ?? loaded;
  const file = createRequire(import.meta.url).resolve(
    `@fontsource/fira-sans/files/fira-sans-${subset}-500-normal.woff`,
  );
  return parse(new Uint8Array(await readFile(file)).buffer);
}

/** Fira Sans Medium (SIL Open Font License), which comes as one file for each script. */
export function typeface(): Promise<Font[]> {
  loading ??= Promise.all(SUBSETS.map(read));
  return loading;
}
