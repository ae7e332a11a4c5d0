import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { zipSync } from "fflate";

const SOURCE = "extensions/sketchup-ruby/src";

/** An .rbz is a zip of exactly `cadrelay.rb` and `cadrelay/`, with forward slashes. */
export function buildRbz(outdir: string): void {
  const names = readdirSync(SOURCE, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".rb"));
  const files = names.sort().map((name) => [name.replaceAll("\\", "/"), readFileSync(join(SOURCE, name))]);
  writeFileSync(
    join(outdir, "cadrelay.rbz"),
    zipSync(Object.fromEntries([...files, ["cadrelay/LICENSE", readFileSync("LICENSE")]])),
  );
}
