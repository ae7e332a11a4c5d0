import { distance } from "fastest-levenshtein";
import type { ErrorKind, HostError } from "#protocol/errors";

/** What a failed edit did to the model. */
export type Effect = "nothing_changed" | "applied" | "partly_applied" | "unknown";

/** A failure as the client sees it: a prefix to branch on, then the cause and what to do next. */
export class Failure extends Error {
  effect: Effect = "nothing_changed";
  /** The host's own reason, where the host refused. */
  reason?: HostError;

  constructor(
    public prefix: string,
    message: string,
    /** More fields for the reply. */
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }

  leaving(effect: Effect): this {
    this.effect = effect;
    return this;
  }
}

export const invalid = (message: string): Failure => new Failure("INVALID_ARGUMENT", message);

export const hostFailure = (application: string, suffix: string, message: string): Failure =>
  new Failure(`${application.toUpperCase()}_${suffix}`, message);

export const refusedAs = (error: unknown, kind: ErrorKind): boolean =>
  error instanceof Failure && error.reason?.kind === kind;

/** Up to five of `names`, most like `wanted` first. */
export function nearestNames(wanted: string, names: string[]): string[] {
  const sought = wanted.toLowerCase();
  const score = (name: string): number => distance(sought, name) * (name.includes(sought) ? 0.1 : 1);
  const ranked = names.map((name) => ({ name, score: score(name.toLowerCase()) })).sort((a, b) => a.score - b.score);
  return ranked.slice(0, 5).map(({ name }) => name);
}

export const quoted = (names: string[]): string => names.map((name) => JSON.stringify(name)).join(", ");

export const selectCall = (host: string): string => `select_host ${JSON.stringify({ host })}`;

const OWN_PREFIXES: Partial<Record<ErrorKind, string>> = {
  NOT_FOUND: "NOT_FOUND",
  INVALID: "INVALID_ARGUMENT",
  AMBIGUOUS: "INVALID_ARGUMENT",
  NAME_TAKEN: "INVALID_ARGUMENT",
  DENIED: "DENIED",
  UNAUTHORIZED: "DENIED",
  TOO_LARGE: "TOO_LARGE",
  CANCELLED: "CANCELLED",
};

const HOST_SUFFIXES: Partial<Record<ErrorKind, string>> = {
  EXPIRED: "BUSY",
  BUSY: "BUSY",
  UNSUPPORTED: "UNSUPPORTED",
  WRONG_DOCUMENT: "DOCUMENT_CHANGED",
  CONFLICT: "CONFLICT",
  WOULD_LOSE: "WOULD_LOSE",
};

function adviceFor(application: string, { kind, data }: HostError): string {
  if (kind === "EXPIRED" || kind === "BUSY") return "Finish any dialog or command there, then call again.";
  if (kind === "WRONG_DOCUMENT") return `To go on in the document now in front, call ${selectCall(application)}.`;
  if (kind === "WOULD_LOSE") return "If the user agrees to that loss, call again with accept_loss: true.";
  if (kind !== "NOT_FOUND" || data.wanted === undefined) return "";
  const nearest = nearestNames(data.wanted, data.candidates ?? []);
  return nearest.length ? `Nearest names: ${quoted(nearest)}.` : "There are no names to choose from.";
}

export function fromHost(application: string, error: HostError): Failure {
  const message = `${error.message} ${adviceFor(application, error)}`.trim();
  const own = OWN_PREFIXES[error.kind];
  const failure = own
    ? new Failure(own, message)
    : hostFailure(application, HOST_SUFFIXES[error.kind] ?? "ERROR", message);
  failure.reason = error;
  return failure;
}
