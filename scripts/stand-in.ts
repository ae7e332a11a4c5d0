import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { newestRuby } from "./ruby.ts";

const inProject = (path: string) => fileURLToPath(new URL(`../${path}`, import.meta.url));

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

/** The command that runs each host's extension on its stand-in. */
const HOSTS: Record<string, () => string[]> = {
  sketchup: () => [
    newestRuby() ?? fail("The SketchUp stand-in needs Ruby 2.7 or later, or micromamba, on PATH."),
    inProject("extensions/sketchup-ruby/stand-in/main.rb"),
  ],
};

const host = process.argv[2];
if (!Object.hasOwn(HOSTS, host)) fail(`Usage: npm run stand-in -- ${Object.keys(HOSTS).join("|")}`);

const [command, ...args] = HOSTS[host]();
const child = spawn(command, args, { stdio: "inherit" });
for (const signal of ["SIGINT", "SIGTERM"] as const) process.on(signal, () => child.kill(signal));
child.on("exit", (code) => process.exit(code ?? 1));
