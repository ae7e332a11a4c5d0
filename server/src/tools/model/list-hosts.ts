import { PROTOCOL_VERSION } from "#protocol/limits";
import { APPLICATIONS, EMBEDDED } from "../../relay/applications.ts";
import type { Failure } from "../../relay/failure.ts";
import type { Host } from "../../relay/host.ts";
import { abilities } from "../../relay/lending.ts";
import type { Fields } from "../../relay/report.ts";
import { tool } from "../tool.ts";

async function probe(host: Host): Promise<Fields | undefined> {
  let found: Fields = { state: "busy", detail: "It is running an earlier call." };
  try {
    if (!host.working || host.working === "warm") {
      const { document } = await host.ask("status", {});
      found = { state: "answering", document: document?.name ?? null, document_units: document?.units };
    }
  } catch (error) {
    const { prefix, message } = error as Failure;
    if (prefix.endsWith("_NOT_RUNNING")) return undefined;
    found = { state: prefix.endsWith("_BUSY") ? "busy" : "failing", detail: message };
  }
  const { greeting } = host;
  const greeted = greeting && {
    version: greeting.version,
    tier: greeting.tier,
    stand_in: greeting.stand_in,
    ...abilities(greeting),
  };
  return { host: host.application, address: host.address, ...found, ...greeted };
}

export const listHosts = tool({
  name: "list_hosts",
  description:
    "Probe each CAD host: state, version, document, tier, and which operations are native, lent or unsupported.",
  effect: "local",
  input: {},
  async run(_, { relay, toolsets }) {
    const { announced, installed } = relay.hosts.survey();
    const running = (await Promise.all([...announced, relay.hosts.embedded].map(probe))).filter(
      (each) => each !== undefined,
    );
    const closed = Object.keys(APPLICATIONS)
      .filter((host) => host !== EMBEDDED && !running.some((each) => each.host === host))
      .map((host) => ({ host, state: "not_running", installed: installed.includes(host) }));
    const off = Object.entries(toolsets()).flatMap(([name, on]) => (on ? [] : [name]));
    return {
      hosts: [...running, ...closed],
      bound: relay.choice.bindings.get("model")?.address ?? null,
      profile: relay.settings.profile,
      protocol: PROTOCOL_VERSION,
      toolsets_off: off,
      ...(off.length && {
        to_turn_on: "The user adds them to --toolsets (or says --toolsets all), and restarts the client.",
      }),
    };
  },
});
