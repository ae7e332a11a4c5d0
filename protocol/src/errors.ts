/** Every code but TORN promises that the request changed nothing. */
export const ERROR_CODES = {
  UNAUTHORIZED: 1,
  VERSION: 2,
  EXPIRED: 3,
  CANCELLED: 4,
  BUSY: 5,
  WRONG_DOCUMENT: 6,
  CONFLICT: 7,
  NOT_FOUND: 8,
  AMBIGUOUS: 9,
  NAME_TAKEN: 10,
  DENIED: 11,
  WOULD_LOSE: 12,
  TOO_LARGE: 13,
  FAILED: 14,
  TORN: 15,
  UNSUPPORTED: -32601,
  INVALID: -32602,
} as const;

export type ErrorKind = keyof typeof ERROR_CODES;

export interface ErrorData {
  /** The position in the transaction of the operation that failed. */
  operation?: number;
  /** NOT_FOUND: what was asked for, and the names that exist. */
  wanted?: string;
  candidates?: string[];
}

/** A refusal or failure, as a host reports it. */
export class HostError extends Error {
  constructor(
    readonly kind: ErrorKind,
    message: string,
    readonly data: ErrorData = {},
  ) {
    super(message);
  }

  toWire(): { code: number; message: string; data: ErrorData } {
    return { code: ERROR_CODES[this.kind], message: this.message, data: this.data };
  }

  /** A code that is not in the table promises nothing, so it counts as TORN. */
  static fromWire(error: { code: number; message: string; data?: ErrorData }): HostError {
    const kind = (Object.keys(ERROR_CODES) as ErrorKind[]).find((name) => ERROR_CODES[name] === error.code);
    return new HostError(kind ?? "TORN", error.message, error.data);
  }
}
