#!/usr/bin/env node
import { BUILT } from "../mcp/built.ts";
import { FLAGS, readCommandLine, UsageError } from "./flags.ts";

function help(): string {
  const flags = Object.entries(FLAGS).map(([flag, [value, text]]) => `  ${`--${flag} ${value}`.padEnd(26)}${text}`);
  return `cadrelay ${BUILT.version}: an MCP server for the CAD program that you have open.

  cadrelay [serve]          Serve MCP on standard input and output.
  cadrelay call TOOL [JSON] Run one tool and print its reply. For JSON, "-" reads standard input.
  cadrelay call             List the tools.

${flags.join("\n")}

CADRELAY_<FLAG> sets a flag too. CADRELAY_HOME (~/.cadrelay) holds all state; CADRELAY_OUT (~/cad-out) takes files.`;
}

async function main(): Promise<void> {
  const toolsets = [...new Set(BUILT.tools.map((entry) => entry.toolset))];
  const { words, settings, ...asked } = readCommandLine(process.argv.slice(2), process.env, toolsets);
  const [command = "serve", ...rest] = words;
  if (asked.help) return console.log(help());
  if (asked.version) return console.log(BUILT.version);
  if (command === "call") return (await import("./call.ts")).call(settings, rest);
  if (command === "serve") return (await import("../mcp/stdio.ts")).serve(settings);
  throw new UsageError(`There is no command "${command}".`);
}

main().catch((error) => {
  console.error(error instanceof UsageError ? `cadrelay: ${error.message} See cadrelay --help.` : error);
  process.exit(1);
});
