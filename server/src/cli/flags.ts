import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { MM_PER_UNIT } from "#protocol/units";
import { addressOf, expandHome } from "../relay/addresses.ts";
import { PROFILES, type Settings } from "../relay/settings.ts";

export class UsageError extends Error {}

/** Each flag's value, and its help. The variable CADRELAY_<FLAG> sets it too. */
export const FLAGS = {
  host: ["NAME", "Work in this host: sketchup, rhino, solidworks, mastercam or embedded."],
  profile: ["NAME", "read, write (the default) or admin."],
  toolsets: ["A,B", "The toolsets to list, or all. The default is model,parts."],
  units: ["UNIT", "The units of calls that give none: mm, cm, m, in or ft."],
  "allow-dir": ["FOLDER", "One more folder that may be written to. Repeat it for more."],
  "timeout-ms": ["MS", "How long a call waits before it answers with a key. 45000; at most 50000."],
  "start-ms": ["MS", "How long an application has to start a request before it is BUSY. 2000."],
  endpoint: ["WHERE", "Use only the extension at this port or pipe."],
  "connect-timeout-ms": ["MS", "How long to wait for a connection. 1000."],
  "kernel-limit-ms": ["MS", "Restart the kernel when one operation takes this long. 300000."],
  "kernel-memory-mb": ["MB", "Restart the kernel, between calls, when its heap passes this. 200."],
  era: ["2025", "Offer only the older MCP handshake, for a client that trips over the newer."],
} as const;

type Flag = keyof typeof FLAGS;

const MAX_TIMEOUT_MS = 50_000;

export interface CommandLine {
  words: string[];
  help: boolean;
  version: boolean;
  settings: Settings;
}

function split(argv: string[]) {
  const valued = Object.fromEntries(
    Object.keys(FLAGS).map((flag) => [flag, { type: "string", multiple: true } as const]),
  );
  const options = { ...valued, help: { type: "boolean", short: "h" }, version: { type: "boolean" } } as const;
  try {
    return parseArgs({ args: argv, options, allowPositionals: true });
  } catch (error) {
    throw new UsageError(`${(error as Error).message.split(". ")[0]}.`);
  }
}

export function readCommandLine(argv: string[], env: NodeJS.ProcessEnv, knownToolsets: string[]): CommandLine {
  const { values, positionals } = split(argv);
  const given = (flag: Flag): string[] | undefined => (values as Record<string, string[]>)[flag];
  const variable = (flag: Flag): string | undefined =>
    env[`CADRELAY_${flag.toUpperCase().replaceAll("-", "_")}`] || undefined;
  const text = (flag: Flag): string | undefined => (given(flag)?.at(-1) ?? variable(flag))?.trim();
  const among = <T extends string>(flag: Flag, allowed: readonly T[], value = text(flag)): T | undefined => {
    const found = allowed.find((each) => each === value?.toLowerCase());
    if (value !== undefined && !found) throw new UsageError(`--${flag} takes ${allowed.join(", ")}, not "${value}".`);
    return found;
  };
  const number = (flag: Flag, fallback: number): number => {
    const value = Number(text(flag) ?? fallback);
    if (!(value >= 1 && value < 2 ** 31))
      throw new UsageError(`--${flag} takes a number from 1 up, not "${text(flag)}".`);
    return value;
  };
  const folder = (path: string): string => resolve(expandHome(path));

  const endpoint = text("endpoint");
  if (endpoint && !addressOf(endpoint)) {
    throw new UsageError(
      `--endpoint takes a port or a pipe on this computer, such as 127.0.0.1:9876, not "${endpoint}".`,
    );
  }
  const toolsets = (text("toolsets") ?? "model,parts").split(/[\s,]+/).filter(Boolean);
  const settings: Settings = {
    home: folder(env.CADRELAY_HOME || join(homedir(), ".cadrelay")),
    outputFolder: folder(env.CADRELAY_OUT || join(homedir(), "cad-out")),
    allowedFolders: (given("allow-dir") ?? variable("allow-dir")?.split(delimiter) ?? []).filter(Boolean).map(folder),
    profile: among("profile", PROFILES) ?? "write",
    toolsets: toolsets.map((name) => among("toolsets", [...knownToolsets, "all"], name) as string),
    host: text("host")?.toLowerCase(),
    units: among("units", Object.keys(MM_PER_UNIT) as (keyof typeof MM_PER_UNIT)[]),
    endpoint,
    token: env.CADRELAY_TOKEN,
    timeoutMs: Math.min(number("timeout-ms", 45_000), MAX_TIMEOUT_MS),
    startMs: number("start-ms", 2000),
    connectTimeoutMs: number("connect-timeout-ms", 1000),
    kernelLimitMs: number("kernel-limit-ms", 300_000),
    kernelMemoryMb: number("kernel-memory-mb", 200),
    legacyOnly: among("era", ["2025"]) !== undefined,
  };
  return { words: positionals, help: values.help === true, version: values.version === true, settings };
}
