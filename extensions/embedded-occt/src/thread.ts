import { setImmediate } from "node:timers/promises";
import type { MessagePort } from "node:worker_threads";
import { Bridge } from "./bridge.ts";
import { embeddedHost } from "./host.ts";
import { kernelHealth } from "./kernel/runtime.ts";
import type { Platform } from "./platform.ts";

/**
 * Serves the relay from a worker thread. Between two requests the thread ends itself if the kernel has crashed or has
 * outgrown its memory. All work is stored by then, and the relay starts another.
 */
export function serveInThread(port: MessagePort, platform: Platform, maxHeapBytes: number): void {
  const host = embeddedHost(platform);
  const bridge = new Bridge(host.handlers, host.ledgerOf, setImmediate);
  const send = (message: object): void => {
    port.postMessage(message);
    if ("method" in message) return;
    const { crashed, heapBytes } = kernelHealth();
    if (crashed || (heapBytes > maxHeapBytes && !host.holdsScratch())) process.exit(0);
  };
  port.on("message", (message) => bridge.receive(message, send));
}
