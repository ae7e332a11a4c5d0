import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));

export const CHROMIUM = process.env.CHROME_PATH || onPath.find((path) => existsSync(path));

/** In CI a missing browser is a failure, not a reason to leave the suite out. */
export const WITHOUT_BROWSER = !CHROMIUM && process.env.CI !== "true";
