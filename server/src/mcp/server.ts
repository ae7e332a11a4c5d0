import { type ListToolsResult, type RequestId, Server } from "@modelcontextprotocol/server";
import type { Waiter } from "../relay/calls.ts";
import type { Relay } from "../relay/relay.ts";
import { allows, isOn, type Settings } from "../relay/settings.ts";
import { BUILT } from "./built.ts";
import { INSTRUCTIONS } from "./instructions.ts";
import { resultOf } from "./result.ts";

/** How many answered edits are remembered, in case their cancellation is still on its way. */
const RECENT_EDITS = 256;
/** After the tool list, so that a copy that a client starts only to probe stays small. */
const WARM_UP_AFTER_MS = 1000;

type Engine = { relay: Relay; invoke: typeof import("../tools/invoke.ts").invoke };

/** One client's MCP service. The relay and the tools are loaded after the tool list has been served. */
export class Service {
  private engine?: Promise<Engine>;
  private warming?: NodeJS.Timeout;
  private readonly recent = new Map<RequestId, () => void>();

  constructor(private readonly settings: Settings) {}

  private load(): Promise<Engine> {
    this.engine ??= Promise.all([import("../relay/relay.ts"), import("../tools/invoke.ts")]).then(
      ([{ Relay }, { invoke }]) => ({
        relay: new Relay(this.settings),
        invoke,
      }),
    );
    return this.engine;
  }

  private listTools(): ListToolsResult {
    this.warming ??= setTimeout(() => void this.load().then(({ relay }) => relay.warmUp()), WARM_UP_AFTER_MS).unref();
    const served = BUILT.tools.filter(
      ({ toolset, access }) => isOn(this.settings, toolset) && allows(this.settings.profile, access),
    );
    return { tools: served.map(({ listing }) => listing) as ListToolsResult["tools"] };
  }

  /** The low-level server, because the high-level one words argument errors itself and builds every schema at start. */
  server(): Server {
    const server = new Server(
      { name: "cadrelay", version: BUILT.version },
      { capabilities: { tools: {}, resources: {} }, instructions: INSTRUCTIONS },
    );
    server.setRequestHandler("tools/list", () => this.listTools());
    const resources = () => import("../viewer/resources.ts");
    server.setRequestHandler("resources/list", async () => (await resources()).listResources());
    server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [] }));
    server.setRequestHandler("resources/read", async ({ params }) => (await resources()).readResource(params.uri));
    server.setRequestHandler("tools/call", async ({ params }, { mcpReq }) => {
      const progressToken = mcpReq._meta?.progressToken;
      const waiter: Waiter = { signal: mcpReq.signal, timeoutMs: this.settings.timeoutMs };
      let reached = -1;
      if (progressToken !== undefined) {
        waiter.progress = (done, total) => {
          // A call may have several stages, and MCP wants a figure that only rises.
          const progress = Math.floor((100 * done) / total);
          if (progress <= reached) return;
          reached = progress;
          mcpReq
            .notify({ method: "notifications/progress", params: { progressToken, progress, total: 100 } })
            .catch(() => {});
        };
      }
      const { relay, invoke } = await this.load();
      const answer = await invoke(relay, params.name, params.arguments, waiter);
      if (answer.undelivered) this.remember(mcpReq.id, answer.undelivered, mcpReq.signal);
      return resultOf(answer);
    });
    return server;
  }

  private remember(id: RequestId, undelivered: () => void, signal: AbortSignal): void {
    if (signal.aborted) {
      undelivered();
      return;
    }
    this.recent.set(id, undelivered);
    if (this.recent.size > RECENT_EDITS) this.recent.delete(this.recent.keys().next().value as RequestId);
  }

  /** A client that cancels a call drops its answer, even one that was already sent. */
  cancelled(id: RequestId): void {
    this.recent.get(id)?.();
    this.recent.delete(id);
  }

  /** Resolves when the calls under way have ended. */
  async idle(): Promise<void> {
    await (await this.engine)?.relay.calls.idle();
  }
}
