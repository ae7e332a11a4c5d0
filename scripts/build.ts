import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";
import { catalogue } from "../server/src/tools/catalogue.ts";
import { buildRbz } from "./build-rbz.ts";
import { buildViewer } from "./build-viewer.ts";

const outdir = resolve(process.argv[2] ?? "dist");
const { version, dependencies } = JSON.parse(readFileSync("package.json", "utf8"));

if (existsSync(join(outdir, "built.json"))) rmSync(outdir, { recursive: true });
mkdirSync(outdir, { recursive: true });
writeFileSync(join(outdir, "built.json"), JSON.stringify({ version, tools: catalogue() }));

buildRbz(outdir);
await buildViewer(outdir);
await build({
  entryPoints: {
    cadrelay: "server/src/cli/main.ts",
    kernel: "server/src/cli/kernel.ts",
    checker: "server/src/cli/checker.ts",
  },
  outdir,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  alias: { "@modelcontextprotocol/server/_shims": "./scripts/sdk-shims.ts" },
  // WebAssembly and native packages stay apart, which OpenCascade's licence asks for too.
  external: Object.keys(dependencies),
  banner: { js: 'import{createRequire as requireFrom}from"node:module";const require=requireFrom(import.meta.url);' },
  logLevel: "warning",
});
