import * as z from "zod";
import { HostError } from "#protocol/errors";
import { ALL_METHODS, type Method, type Params, type Result } from "#protocol/kernel";
import { isKeyed } from "#protocol/methods";

export type Outcome = Exclude<Result<"outcome">, { state: "forgotten" }>;

/** The host's record of what became of each key. */
export interface Ledger {
  find(key: string): Outcome | undefined;
  /** Keeps the first outcome recorded for a key, and returns the one that stands. */
  record(key: string, outcome: Outcome): Outcome;
  /** Whether a key sent at that time may have dropped out of the record. */
  mayHaveForgotten(sent: number): boolean;
}

export type Progress = (done: number, total: number) => void;
export type Handlers = {
  [M in Exclude<Method, "outcome">]?: (params: Params<M>, progress: Progress) => Result<M> | Promise<Result<M>>;
};

export interface Message {
  id?: number | string;
  method?: string;
  params?: { id?: number | string; deadline?: number; key?: string; document?: string };
}

/** Resolves once the message has left this process. */
export type Send = (message: object) => void | Promise<void>;

interface Waiting {
  message: Message;
  send: Send;
  cancelled?: boolean;
}

const PROGRESS_EVERY_MS = 200;

/** Runs requests one at a time and in order, each at most once. It knows no geometry and no transport. */
export class Bridge {
  private readonly queue: Waiting[] = [];
  private working = false;

  constructor(
    private readonly handlers: Handlers,
    private readonly ledgerOf: (document: string | undefined) => Ledger,
    /** Resolves when a request may be taken up. Messages that have arrived by then must have been received. */
    private readonly turn: () => Promise<void>,
  ) {}

  receive(message: Message, send: Send): void {
    if (message.method === "cancel") {
      const waiting = this.queue.find((each) => each.send === send && each.message.id === message.params?.id);
      if (waiting) waiting.cancelled = true;
    } else if (message.id !== undefined) {
      this.queue.push({ message, send });
      if (!this.working) void this.work();
    }
  }

  private async work(): Promise<void> {
    this.working = true;
    while (this.queue.length) {
      await this.turn();
      const waiting = this.queue.shift() as Waiting;
      const reply = await this.answer(waiting).then(
        (result) => ({ result }),
        (error) => ({ error: asHostError(error).toWire() }),
      );
      // A relay that has gone asks for the outcome by its key.
      void Promise.resolve(waiting.send({ jsonrpc: "2.0", id: waiting.message.id, ...reply })).catch(() => {});
    }
    this.working = false;
  }

  private async answer({ message, send, cancelled }: Waiting): Promise<unknown> {
    const method = message.method as Method;
    if (method !== "outcome" && !Object.hasOwn(this.handlers, method)) {
      throw new HostError("UNSUPPORTED", `This host has no method "${method}".`);
    }
    const parsed = ALL_METHODS[method].params.safeParse(message.params);
    if (!parsed.success) throw new HostError("INVALID", z.prettifyError(parsed.error));
    if (method === "hello") return this.handlers.hello?.(parsed.data as Params<"hello">, () => {});
    if (cancelled) throw new HostError("CANCELLED", "The request was cancelled before it started.");

    // The notice goes out before the clock is read, so silence past the deadline proves that nothing will run.
    const notify = (name: string, more = {}) =>
      send({ jsonrpc: "2.0", method: name, params: { id: message.id, ...more } });
    await notify("started");
    const { deadline, key, document } = message.params as Required<NonNullable<Message["params"]>>;
    if (Date.now() > deadline) throw new HostError("EXPIRED", "The request expired before it could start.");
    if (method === "outcome") return this.outcome(parsed.data as Params<"outcome">);

    let toldAt = Date.now();
    const progress: Progress = (done, total) => {
      if (Date.now() - toldAt < PROGRESS_EVERY_MS) return;
      toldAt = Date.now();
      void Promise.resolve(notify("progress", { done, total })).catch(() => {});
    };
    const run = async () => this.handlers[method]?.(parsed.data as never, progress) as Record<string, unknown>;
    return isKeyed(method) ? once(this.ledgerOf(document), key, run) : run();
  }

  private outcome({ key, sent }: Params<"outcome">): Result<"outcome"> {
    const ledger = this.ledgerOf(undefined);
    const known = ledger.find(key);
    return known ?? (ledger.mayHaveForgotten(sent) ? { state: "forgotten" } : ledger.record(key, { state: "never" }));
  }
}

async function once(ledger: Ledger, key: string, run: () => Promise<Record<string, unknown>>): Promise<unknown> {
  const outcome =
    ledger.find(key) ??
    (await run().then(
      (result) => ledger.record(key, { state: "applied", result }),
      (error) => ledger.record(key, { state: "failed", error: asHostError(error).toWire() }),
    ));
  if (outcome.state === "applied") return outcome.result;
  if (outcome.state === "failed") throw HostError.fromWire(outcome.error);
  throw new HostError("CANCELLED", "A relay has already been told that this key will never run.");
}

const asHostError = (error: unknown): HostError =>
  error instanceof HostError ? error : new HostError("FAILED", error instanceof Error ? error.message : String(error));
