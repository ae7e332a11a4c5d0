import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DISCOVERY_FOLDER, type DiscoveryFile, discoveryFile, INSTALLED_SUFFIX } from "#protocol/discovery";

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

function readAnnouncement(path: string): DiscoveryFile[] {
  try {
    const file = discoveryFile.parse(JSON.parse(readFileSync(path, "utf8")));
    return isAlive(file.pid) ? [file] : [];
  } catch {
    // A file that is half written, or was just removed, announces nothing.
    return [];
  }
}

/** The hosts whose process is alive, and the applications that have the extension. */
export function discover(home: string): { announced: DiscoveryFile[]; installed: string[] } {
  const folder = join(home, DISCOVERY_FOLDER);
  const names = existsSync(folder) ? readdirSync(folder) : [];
  return {
    announced: names.filter((name) => name.endsWith(".json")).flatMap((name) => readAnnouncement(join(folder, name))),
    installed: names
      .filter((name) => name.endsWith(INSTALLED_SUFFIX))
      .map((name) => name.slice(0, -INSTALLED_SUFFIX.length)),
  };
}

export function markInstalled(home: string, application: string): void {
  mkdirSync(join(home, DISCOVERY_FOLDER), { recursive: true, mode: 0o700 });
  writeFileSync(join(home, DISCOVERY_FOLDER, application + INSTALLED_SUFFIX), "");
}
