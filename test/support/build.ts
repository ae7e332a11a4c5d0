import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { rubies } from "../../scripts/ruby.ts";
import { WITHOUT_BROWSER } from "./chromium.ts";

/** Builds the command afresh for this run, apart from dist/, which a client may be using. */
export default function setup() {
  const folder = resolve(".cache", `test-${process.pid}`);
  execFileSync(process.execPath, ["--import", "tsx", "scripts/build.ts", folder], { stdio: "inherit" });
  process.env.CADRELAY_UNDER_TEST = join(folder, "cadrelay.js");
  if (!process.env.CADRELAY_SHARED)
    console.log("Not run: *.samples.test.ts, which need sample files in CADRELAY_SHARED.");
  if (WITHOUT_BROWSER) console.log("Not run: test/viewer.test.ts, which needs Chromium on PATH or in CHROME_PATH.");
  if (!rubies().length)
    console.log("Not run: test/sketchup-*.test.ts, which need Ruby 2.7 or later, or micromamba, on PATH.");
  return () => rmSync(folder, { recursive: true, force: true });
}
