import type { Entity, LengthUnit } from "#protocol/entities";
import type { Ref } from "#protocol/geometry";
import { MAX_OPERATIONS } from "#protocol/limits";
import type { Operation } from "#protocol/operations";
import { Failure, invalid, refusedAs } from "./failure.ts";
import type { Files } from "./files.ts";
import { checkAgainst, needsLending, writeBack } from "./lending.ts";
import type { Fields, Made, Report } from "./report.ts";
import { Scratch, type View } from "./scratch.ts";
import type { Session } from "./session.ts";

/** How often an edit is planned afresh when the document changes under it. */
const ATTEMPTS = 5;

interface Entry {
  operation: Operation & { as: string };
  /** Which step of a batch it came from, for errors. */
  step?: string;
  /** What the host gets in its place, when the kernel does it. */
  lent?: Operation[];
  /** How many edges or faces the kernel acted on. */
  count?: number;
}

export function blame(error: unknown, step: string | undefined): unknown {
  if (error instanceof Failure && step && !error.message.startsWith("Step "))
    error.message = `${step}: ${error.message}`;
  return error;
}

/** The operations of one edit. They go to the host as one transaction, whichever tools added them. */
export class Plan {
  /** Set by a batch while it runs each of its steps. */
  step?: string;
  /** Whether a length came with no units, and was taken as millimetres. */
  bareLengths = false;
  private readonly entries: Entry[] = [];
  private rehearsed = 0;
  private scratch?: Scratch;

  constructor(
    readonly session: Session,
    readonly files: Files,
    /** The units that the call, or the step, gave. Arguments are in millimetres by the time a tool sees them. */
    public statedUnits: LengthUnit | undefined,
  ) {}

  /** The units for figures that a tool puts into the reply itself. */
  get units(): LengthUnit {
    return this.session.caller.units;
  }

  /** Adds an operation, and returns a reference to what it will make or change. Operations may share an `as` label. */
  add(operation: Operation): Made {
    if (this.entries.length >= MAX_OPERATIONS) {
      throw new Failure(
        "TOO_LARGE",
        `One edit holds at most ${MAX_OPERATIONS} operations. Split it into several calls.`,
      );
    }
    const as = operation.as ?? `r${this.entries.length}`;
    this.entries.push({ operation: { ...operation, as }, step: this.step });
    return { result: as };
  }

  /** A label that no other operation of this plan has, for several to share. */
  label(): string {
    return `s${this.entries.length}`;
  }

  private async rehearse(upTo = this.entries.length): Promise<Scratch> {
    const { host } = this.session;
    this.scratch ??= new Scratch(this.session);
    for (; this.rehearsed < upTo; this.rehearsed++) {
      const entry = this.entries[this.rehearsed];
      try {
        const lent = needsLending(host, entry.operation);
        const done = await this.scratch.rehearse(entry.operation);
        if (lent) entry.lent = await writeBack(host, this.scratch, entry.operation, done);
        entry.count = done.results[entry.operation.as].count;
      } catch (error) {
        throw blame(error, entry.step);
      }
      this.session.caller.job.progress?.(this.rehearsed + 1, 2 * this.entries.length);
    }
    return this.scratch;
  }

  /**
   * The kernel's view of these entities as they will be at this point of the plan. Earlier operations are rehearsed
   * for it, and the host later checks that it has what the kernel had.
   */
  async view(refs: Ref[]): Promise<View> {
    const rehearsing = this.entries.length > 0;
    const scratch = await this.rehearse();
    const view = await scratch.view(refs);
    if (rehearsing && view.entities.length === refs.length) {
      for (const [at, ref] of refs.entries())
        for (const check of checkAgainst(this.session.host, ref, view.entities[at])) this.add(check);
      this.rehearsed = this.entries.length;
    }
    return view;
  }

  /** The entities' measures at this point of the plan. Cheaper than a view. */
  async measure(refs: Ref[]): Promise<Entity[]> {
    if (this.entries.length) return (await this.view(refs)).entities;
    return (await this.session.ask("measure", { targets: refs })).entities;
  }

  /** The ids of what the user has selected. Fails if that is nothing. */
  async selection(): Promise<string[]> {
    const { entities } = await this.session.ask("selection", {});
    if (!entities.length) throw invalid("Nothing is selected. Ask the user to select, or give ids.");
    return entities.map((entity) => entity.id);
  }

  async commit(title: string, report: Report, acceptLoss: boolean | undefined): Promise<Fields> {
    const { session, entries } = this;
    if (!entries.length) throw invalid("The call asks for no change.");
    if (this.bareLengths) await session.refuseBareLengths();
    const lastLent = entries.findLastIndex(({ operation }) => needsLending(session.host, operation));
    if (lastLent >= 0) await this.rehearse(lastLent + 1);
    const sent = entries.flatMap(({ operation, lent, step }) => (lent ?? [operation]).map((each) => ({ each, step })));
    const params = {
      title,
      operations: sent.map(({ each }) => each),
      if_revision: session.readAt,
      if_units: this.bareLengths ? session.document.units : undefined,
      accept_loss: acceptLoss,
    };
    try {
      return await session.edit("transact", params, lastLent < 0 ? report : this.withLent(report));
    } catch (error) {
      throw blame(error, error instanceof Failure ? sent[error.reason?.data.operation ?? -1]?.step : undefined);
    }
  }

  /** The reply says what the kernel did in the host's place, and takes the kernel's counts for that. */
  private withLent(report: Report): Report {
    const lent = this.entries.filter((entry) => entry.lent);
    const counts = Object.entries(report.counts ?? {}).flatMap(([key, { result }]) =>
      lent.filter(({ operation }) => operation.as === result).map(({ count }) => [key, count]),
    );
    const names = [...new Set(lent.map(({ operation }) => operation.op))];
    return { ...report, fields: { ...report.fields, ...Object.fromEntries(counts), lent: names } };
  }
}

/** Plans an edit and sends it, and plans it afresh if the document changed in between. */
export async function carryOut(session: Session, attempt: () => Promise<Fields>): Promise<Fields> {
  for (let left = ATTEMPTS; ; left--) {
    try {
      return await attempt();
    } catch (error) {
      if (!refusedAs(error, "CONFLICT") || left === 1) throw error;
      await session.refresh();
    }
  }
}
