const NEWLINE = 0x0a;

/** Cuts a byte stream into lines. Each byte is scanned once and decoded once, so a split character survives. */
export class LineReader {
  private readonly parts: Buffer[] = [];
  private heldBytes = 0;

  constructor(public maxBytes: number) {}

  /** Whether a line has begun and not ended. */
  get midLine(): boolean {
    return this.heldBytes > 0;
  }

  /** Yields each line that the chunk completes. Throws a RangeError once a line passes the limit. */
  *push(chunk: Buffer): Generator<string> {
    for (let start = 0; start < chunk.length; ) {
      const end = chunk.indexOf(NEWLINE, start);
      this.heldBytes += (end < 0 ? chunk.length : end) - start;
      if (this.heldBytes > this.maxBytes) throw new RangeError(`a message is longer than ${this.maxBytes} bytes`);
      if (end < 0) {
        this.parts.push(chunk.subarray(start));
        return;
      }
      const line = this.parts.length
        ? Buffer.concat([...this.parts.splice(0), chunk.subarray(start, end)]).toString()
        : chunk.toString("utf8", start, end);
      this.heldBytes = 0;
      start = end + 1;
      if (line.trim()) yield line;
    }
  }
}

export const frame = (message: unknown): string => `${JSON.stringify(message)}\n`;
