import type { DiscoveryFile } from "#protocol/discovery";
import { addressOf } from "./addresses.ts";
import { APPLICATIONS, EMBEDDED } from "./applications.ts";
import { dialKernel, dialSocket } from "./channel.ts";
import { discover, markInstalled } from "./discovery.ts";
import type { Failure } from "./failure.ts";
import { type Greeting, Host } from "./host.ts";
import type { Settings } from "./settings.ts";

/** Nothing but this relay's own work can hold up its kernel, and a slow computer may take long to load it. */
const KERNEL_START_MS = 120_000;

/** A kernel that ends sooner than this is left for the next call to start, so that a fault cannot loop. */
const REWARM_AFTER_MS = 30_000;

/** The hosts that this relay can reach. */
export class Hosts {
  readonly embedded: Host;
  private known = new Map<string, Host>();
  private warmedAt?: number;

  constructor(private readonly settings: Settings) {
    this.embedded = new Host({
      application: EMBEDDED,
      instance: EMBEDDED,
      token: "",
      dial: dialKernel(settings),
      timing: { startMs: KERNEL_START_MS, hangMs: settings.kernelLimitMs },
      onClosed: () => this.restarted(),
    });
  }

  /** Loads the kernel before it is needed. If that fails, the first real call says why. */
  warm(): void {
    this.warmedAt = Date.now();
    this.embedded.ask("warm", {}).catch(() => {});
  }

  private restarted(): void {
    if (this.warmedAt !== undefined && Date.now() - this.warmedAt > REWARM_AFTER_MS) this.warm();
  }

  private hostAt(endpoint: string, file?: DiscoveryFile): [string, Host][] {
    const { settings } = this;
    const address = addressOf(endpoint);
    const token = file?.token ?? settings.token ?? "";
    const id = `${endpoint} ${token}`;
    if (!address) return [];
    const onGreeted = ({ application, stand_in }: Greeting): void => {
      if (!stand_in && Object.hasOwn(APPLICATIONS, application)) markInstalled(settings.home, application);
    };
    const dial = dialSocket(address, settings.connectTimeoutMs);
    const contact = { application: settings.host?.split(":")[0], ...file, token, dial, onGreeted };
    return [[id, this.known.get(id) ?? new Host({ ...contact, timing: { startMs: settings.startMs } })]];
  }

  /** The applications that say they are running, and those that have the extension. Nothing is contacted. */
  survey(): { announced: Host[]; installed: string[] } {
    const { announced, installed } = discover(this.settings.home);
    const { endpoint } = this.settings;
    const sameAddress = (file: DiscoveryFile) =>
      JSON.stringify(addressOf(file.endpoint)) === JSON.stringify(addressOf(endpoint ?? ""));
    this.known = new Map(
      endpoint
        ? this.hostAt(endpoint, announced.find(sameAddress))
        : announced.flatMap((file) => this.hostAt(file.endpoint, file)),
    );
    return { announced: [...this.known.values()], installed };
  }

  /** Those of the hosts that are really there, answering or not. A stale file drops out here. */
  async running(hosts: Host[], since: number): Promise<Host[]> {
    const there = (host: Host): Promise<boolean> | boolean =>
      host.connected ||
      host.busySince(since) ||
      host.link().then(
        () => true,
        (failure: Failure) => !failure.prefix.endsWith("_NOT_RUNNING"),
      );
    const answers = await Promise.all(hosts.map(there));
    return hosts.filter((_, index) => answers[index]);
  }

  /** The process with that instance id, if it still runs. */
  async find(instance: string, since: number): Promise<Host | undefined> {
    if (instance === EMBEDDED) return this.embedded;
    for (const host of this.known.values()) if (host.connected && host.instance === instance) return host;
    const candidates = this.survey().announced.filter((host) => this.settings.endpoint || host.instance === instance);
    return (await this.running(candidates, since)).find((host) => (host.instance ?? instance) === instance);
  }
}
