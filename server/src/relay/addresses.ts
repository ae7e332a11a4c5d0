import type { NetConnectOpts } from "node:net";
import { homedir } from "node:os";
import { isAbsolute } from "node:path";

export const expandHome = (path: string): string => path.replace(/^~(?=$|[\\/])/, () => homedir());

/** Only this computer can be reached: deadlines rely on one clock, and the token must not travel. */
export function addressOf(endpoint: string): NetConnectOpts | undefined {
  const port = Number(/^(?:tcp:\/\/)?(?:(?:127\.0\.0\.1|localhost):)?(\d{1,5})$/.exec(endpoint)?.[1]);
  if (port > 0 && port < 65536) return { host: "127.0.0.1", port, noDelay: true };
  const local = /^\\\\[.?]\\pipe\\/i.test(endpoint) || (isAbsolute(endpoint) && process.platform !== "win32");
  return local ? { path: endpoint } : undefined;
}
