import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { type AddressInfo, createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { DISCOVERY_FOLDER } from "#protocol/discovery";
import { ERROR_CODES } from "#protocol/errors";
import { frame, LineReader } from "#protocol/framing";
import type { Result } from "#protocol/kernel";
import { MAX_HELLO_BYTES, MAX_MESSAGE_BYTES, PROTOCOL_VERSION } from "#protocol/limits";
import { OPERATION_NAMES } from "#protocol/operations";
import { Bridge, type Handlers, type Ledger, type Outcome } from "../../extensions/embedded-occt/src/bridge.ts";

export interface MockOptions {
  application?: string;
  pipe?: boolean;
  port?: number;
  greeting?: Partial<Result<"hello">>;
}

/** Takes over the sending of a message. It returns false to have it sent as usual. */
export type Tamper = (message: { method?: string; result?: object }, socket: Socket) => boolean | Promise<boolean>;

const random = (): string => randomBytes(16).toString("hex");

function memoryLedger(): Ledger {
  const outcomes = new Map<string, Outcome>();
  return {
    find: (key) => outcomes.get(key),
    record: (key, outcome) => outcomes.get(key) ?? (outcomes.set(key, outcome).get(key) as Outcome),
    mayHaveForgotten: () => false,
  };
}

/** An extension on a real socket, which can freeze, die and garble what it sends. */
export class MockExtension {
  readonly token = random();
  readonly sockets = new Set<Socket>();
  endpoint = "";
  connections = 0;
  tamper?: Tamper;
  private readonly instance = random();
  private readonly server = createServer({ noDelay: true }, (socket) => this.accept(socket));
  private readonly bridge: Bridge;
  private readonly file: string;
  private frozen?: { thawed: Promise<void>; thaw(): void };

  constructor(
    home: string,
    handlers: Handlers,
    private readonly options: MockOptions = {},
  ) {
    const { application = "sketchup" } = options;
    const hello = (): Result<"hello"> => ({
      protocol: PROTOCOL_VERSION,
      application,
      version: "mock",
      instance: this.instance,
      tier: "stand-in",
      stand_in: true,
      methods: Object.keys(handlers),
      operations: OPERATION_NAMES,
      formats: ["mesh"],
      ...options.greeting,
    });
    const ledger = memoryLedger();
    this.bridge = new Bridge(
      { ...handlers, hello },
      () => ledger,
      () => this.turn(),
    );
    mkdirSync(join(home, DISCOVERY_FOLDER), { recursive: true });
    this.file = join(home, DISCOVERY_FOLDER, `${application}-${this.instance}.json`);
  }

  async listen(): Promise<this> {
    const { pipe, port = 0, application = "sketchup" } = this.options;
    const name = `cadrelay-${this.instance.slice(0, 12)}`;
    const path = process.platform === "win32" ? `\\\\.\\pipe\\${name}` : join(tmpdir(), name);
    await once(this.server.listen(pipe ? { path } : { host: "127.0.0.1", port }), "listening");
    this.endpoint = pipe ? path : `127.0.0.1:${(this.server.address() as AddressInfo).port}`;
    const { instance, endpoint, token } = this;
    writeFileSync(
      this.file,
      JSON.stringify({ application, version: "mock", pid: process.pid, instance, endpoint, token }),
    );
    return this;
  }

  private async turn(): Promise<void> {
    while (this.frozen) {
      await this.frozen.thawed;
      // Two turns of the loop let the sockets deliver the cancellations that waited.
      await setImmediate();
      await setImmediate();
    }
  }

  private accept(socket: Socket): void {
    const reader = new LineReader(MAX_HELLO_BYTES);
    const write = (message: object) =>
      new Promise<void>((resolve, reject) =>
        socket.write(frame(message), (error) => (error ? reject(error) : resolve())),
      );
    let sending = Promise.resolve();
    const send = (message: object): Promise<void> => {
      const sent = sending.then(async () => ((await this.tamper?.(message, socket)) ? undefined : write(message)));
      sending = sent.catch(() => {});
      return sent;
    };
    this.connections++;
    this.sockets.add(socket);
    socket.on("close", () => this.sockets.delete(socket)).on("error", () => {});
    socket.on("data", (chunk) => {
      try {
        for (const line of reader.push(chunk)) {
          const message = JSON.parse(line);
          if (
            reader.maxBytes === MAX_HELLO_BYTES &&
            (message.method !== "hello" || message.params.token !== this.token)
          ) {
            const error = { code: ERROR_CODES.UNAUTHORIZED, message: "The token is wrong." };
            socket.end(frame({ jsonrpc: "2.0", id: message.id ?? null, error }));
            return;
          }
          reader.maxBytes = MAX_MESSAGE_BYTES;
          this.bridge.receive(message, send);
        }
      } catch {
        socket.destroy();
      }
    });
    if (this.frozen) socket.pause();
  }

  /** As when the application's one thread is stuck: nothing is read, and nothing is answered. */
  freeze(): void {
    let thaw = (): void => {};
    const thawed = new Promise<void>((resolve) => {
      thaw = resolve;
    });
    this.frozen ??= { thawed, thaw };
    for (const socket of this.sockets) socket.pause();
  }

  thaw(): void {
    this.frozen?.thaw();
    this.frozen = undefined;
    for (const socket of this.sockets) socket.resume();
  }

  /** The application ends. After a crash its discovery file stays behind. */
  stop({ crash = false } = {}): void {
    this.server.close();
    for (const socket of this.sockets) socket.destroy();
    if (!crash) rmSync(this.file, { force: true });
  }
}
