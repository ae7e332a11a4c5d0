import type { RelayStore } from "./relay-store.ts";

const KEPT_MS = 30 * 24 * 3600 * 1000;

export interface OpenCall<Sent, Answer> {
  key: string;
  /** Null for a call that edits nothing, to which no other attaches. */
  fingerprint: string | null;
  client: string;
  pid: number;
  scope: string | null;
  sent?: Sent;
  answer?: Answer;
  running?: number;
}

type Row = OpenCall<string, string>;

/** Calls whose client was answered without the outcome. */
export class OpenCalls<Sent, Answer> {
  constructor(private readonly store: RelayStore) {}

  private parse(row: Row): OpenCall<Sent, Answer> {
    return {
      ...row,
      sent: row.sent ? JSON.parse(row.sent) : undefined,
      answer: row.answer ? JSON.parse(row.answer) : undefined,
    };
  }

  open({ key, fingerprint, client, pid, scope, sent }: OpenCall<Sent, Answer>): void {
    const { db } = this.store;
    const values = [key, fingerprint, client, pid, scope, sent ? JSON.stringify(sent) : null, Date.now()];
    db.write(() => {
      db.run("DELETE FROM calls WHERE at < ?", Date.now() - KEPT_MS);
      db.run("INSERT INTO calls VALUES (?, ?, ?, ?, ?, ?, NULL, 1, 1, ?)", ...values);
    });
  }

  setSent(key: string, sent: Sent): void {
    this.store.db.run("UPDATE calls SET sent = ? WHERE key = ?", JSON.stringify(sent), key);
  }

  /** Without an answer, the outcome is left for the host to tell. */
  finish(key: string, answer: Answer | undefined): void {
    this.store.db.run(
      "UPDATE calls SET running = 0, answer = ? WHERE key = ?",
      answer ? JSON.stringify(answer) : null,
      key,
    );
  }

  setOpen(key: string, open: boolean): void {
    this.store.existing?.run("UPDATE calls SET open = ? WHERE key = ?", Number(open), key);
  }

  find(key: string): OpenCall<Sent, Answer> | undefined {
    const row = this.store.existing?.get<Row>("SELECT * FROM calls WHERE key = ?", key);
    return row && this.parse(row);
  }

  anyOpen(): boolean {
    return (
      this.store.existing?.get("SELECT 1 FROM calls WHERE open = 1 AND fingerprint IS NOT NULL LIMIT 1") !== undefined
    );
  }

  twins(fingerprint: string): OpenCall<Sent, Answer>[] {
    const rows = this.store.db.all<Row>(
      "SELECT * FROM calls WHERE open = 1 AND fingerprint = ? ORDER BY at",
      fingerprint,
    );
    return rows.map((row) => this.parse(row));
  }
}
