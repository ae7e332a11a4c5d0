import { existsSync, lstatSync, mkdirSync, realpathSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, extname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { writeWhole } from "../store/write-file.ts";
import { expandHome } from "./addresses.ts";
import { Failure, invalid } from "./failure.ts";
import type { Settings } from "./settings.ts";

export const MAX_INPUT_BYTES = 150 * 1024 * 1024;

/** The path with every link followed, though its last parts may not exist yet. */
function real(path: string): string {
  return existsSync(path) || dirname(path) === path
    ? realpathSync.native(path)
    : join(real(dirname(path)), basename(path));
}

function within(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== "" && way.split(sep)[0] !== ".." && !isAbsolute(way);
}

/** An entity's or document's name as a file name that Windows and macOS both take. */
export function fileNameFor(name: string): string {
  const plain = [...name.replace(/[<>:"/\\|?*\p{Cc}]/gu, "_")]
    .slice(0, 60)
    .join("")
    .replace(/^[. ]+|[. ]+$/g, "");
  return /^((con|prn|aux|nul|com\d|lpt\d)(\.|$)|$)/i.test(plain) ? `_${plain}` : plain;
}

function writing<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof Failure
      ? error
      : new Failure("DENIED", `${path} cannot be written: ${(error as Error).message}.`);
  }
}

/** Where tools may read and write. Relative paths start at the output folder. */
export class Files {
  constructor(private readonly settings: Settings) {}

  absolute(path: string): string {
    return resolve(this.settings.outputFolder, expandHome(path));
  }

  /** The full path of a file that exists, and is not too large to read. */
  input(given: string): string {
    // "Copy as path" in Windows Explorer adds the quotes.
    const path = given.trim().replace(/^"(.*)"$/, "$1");
    const places = [...new Set([this.absolute(path), resolve(expandHome(path))])];
    const found = places.find((place) => existsSync(place));
    if (!found) throw new Failure("NOT_FOUND", `There is no file ${places.join(" or ")}.`);
    const stats = statSync(found);
    if (!stats.isFile()) throw invalid(`${found} is not a file.`);
    if (stats.size > MAX_INPUT_BYTES)
      throw new Failure("TOO_LARGE", `${found} is over the limit of ${MAX_INPUT_BYTES / 2 ** 20} MB.`);
    return found;
  }

  async read(given: string): Promise<{ path: string; bytes: Buffer }> {
    const path = this.input(given);
    const bytes = await readFile(path).catch((error: Error) => {
      throw new Failure("DENIED", `${path} cannot be read: ${error.message}.`);
    });
    return { path, bytes };
  }

  /**
   * The full path for a new file, checked against the allowed folders and against what exists.
   * It ends in one of `extensions`; the first is added where it does not.
   */
  output(given: string | undefined, name: string, extensions: string[], overwrite = false): string {
    return writing(given ?? name, () => this.checked(given, name, extensions, overwrite));
  }

  private checked(given: string | undefined, name: string, extensions: string[], overwrite: boolean): string {
    const { outputFolder, allowedFolders } = this.settings;
    let path = this.absolute(given ?? ".");
    if (given === undefined || /[\\/]$/.test(given) || statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
      path = join(path, `${fileNameFor(name)}.${extensions[0]}`);
    }
    if (!extensions.includes(extname(path).slice(1).toLowerCase())) path += `.${extensions[0]}`;
    const folders = [outputFolder, ...allowedFolders];
    if (!folders.some((folder) => within(real(folder), real(path)))) {
      const advice = "The user can add a folder with --allow-dir.";
      throw new Failure(
        "DENIED",
        `${path} is outside the folders that cadrelay may write to: ${folders.join(", ")}. ${advice}`,
      );
    }
    if (!overwrite && lstatSync(path, { throwIfNoEntry: false })) {
      throw new Failure("DENIED", `${path} already exists. Give another path, or say overwrite: true.`);
    }
    return path;
  }

  /** For a path that `output` gave, and that an application will write. */
  makeFolderFor(path: string): void {
    writing(path, () => mkdirSync(dirname(path), { recursive: true }));
  }

  /** Writes to a path that `output` gave. */
  write(path: string, data: string | Uint8Array, overwrite = false): { path: string; bytes: number } {
    writing(path, () => writeWhole(path, data, overwrite));
    return { path, bytes: Buffer.byteLength(data) };
  }
}
