import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export interface Ruby {
  /** Major and minor, as in "2.7". */
  version: string;
  path: string;
}

/** The Ruby inside SketchUp 2021 to 2023, and the one inside 2024 and later. */
const VERSIONS = ["2.7", "3.2"];
const CACHE = fileURLToPath(new URL("../.cache/ruby", import.meta.url));
const PROGRAM = join("bin", process.platform === "win32" ? "ruby.exe" : "ruby");
const COMPLETE = "complete";

function cached(version: string): string | undefined {
  const folders = existsSync(CACHE) ? readdirSync(CACHE).sort() : [];
  const folder = folders.find((name) => name.startsWith(`${version}-`) && existsSync(join(CACHE, name, COMPLETE)));
  return folder && join(CACHE, folder, "env", PROGRAM);
}

// A conda environment cannot be moved, so each caller fills a folder of its own and marks it when it is whole.
function install(version: string): string | undefined {
  if (spawnSync("micromamba", ["--version"]).status !== 0) return undefined;
  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(join(CACHE, `${version}-`));
  const request = ["create", "-y", "-q", "-p", join(folder, "env"), "-c", "conda-forge", `ruby=${version}`];
  const { status, stderr } = spawnSync("micromamba", request, { encoding: "utf8" });
  if (status === 0) writeFileSync(join(folder, COMPLETE), "");
  else console.error(`Could not install Ruby ${version}: ${stderr}`);
  return cached(version);
}

function onPath(): Ruby[] {
  const { status, stdout } = spawnSync("ruby", ["-e", "puts RUBY_VERSION, RbConfig.ruby"], { encoding: "utf8" });
  if (status !== 0) return [];
  const [release, path] = stdout.split(/\r?\n/);
  const version = release.split(".").slice(0, 2).join(".");
  return version.localeCompare(VERSIONS[0], "en", { numeric: true }) < 0 ? [] : [{ version, path }];
}

/** The Rubies to run the SketchUp extension in, oldest first: SketchUp's own two, else the computer's, else none. */
export function rubies(versions = VERSIONS): Ruby[] {
  const found = versions.flatMap((version) => {
    const path = cached(version) ?? install(version);
    return path ? [{ version, path }] : [];
  });
  return found.length > 0 ? found : onPath();
}

export const newestRuby = (): string | undefined => rubies(VERSIONS.slice(-1))[0]?.path;
