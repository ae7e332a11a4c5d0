import { setTimeout as sleep } from "node:timers/promises";
import type { RequestId } from "@modelcontextprotocol/server";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Settings } from "../relay/settings.ts";
import { Service } from "./server.ts";

/** Clients kill a server about two seconds after they close its input. */
const GRACE_MS = 1500;

export async function serve(settings: Settings): Promise<void> {
  const service = new Service(settings);
  const transport = new StdioServerTransport();
  if (settings.legacyOnly) await service.server().connect(transport);
  else serveStdio(() => service.server(), { transport });

  // The SDK ignores the cancellation of a call that it has already answered.
  const { onmessage, onclose } = transport;
  transport.onmessage = (message) => {
    if ("method" in message && message.method === "notifications/cancelled")
      service.cancelled(message.params?.requestId as RequestId);
    onmessage?.(message);
  };
  transport.onclose = () => {
    onclose?.();
    void sleep(0)
      .then(() => Promise.race([service.idle(), sleep(GRACE_MS)]))
      .finally(() => process.exit(0));
  };
}
