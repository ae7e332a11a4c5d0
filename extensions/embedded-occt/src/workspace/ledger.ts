import { REMEMBERED_KEYS } from "#protocol/limits";
import type { Ledger, Outcome } from "../bridge.ts";
import type { Database } from "../platform.ts";

/** Outcomes in the workspace itself, so that an edit and the record of it commit together. */
export class StoredLedger implements Ledger {
  constructor(private readonly db: Database) {}

  find(key: string): Outcome | undefined {
    const row = this.db.get<{ body: string }>("SELECT body FROM outcomes WHERE key = ?", key);
    return row && JSON.parse(row.body);
  }

  record(key: string, outcome: Outcome): Outcome {
    return this.find(key) ?? this.db.write(() => this.find(key) ?? this.insert(key, outcome));
  }

  mayHaveForgotten(sent: number): boolean {
    const oldest = this.db.get<{ seq: number; at: number }>("SELECT seq, at FROM outcomes ORDER BY seq LIMIT 1");
    return oldest !== undefined && oldest.seq > 1 && oldest.at >= sent;
  }

  private insert(key: string, outcome: Outcome): Outcome {
    this.db.run("INSERT INTO outcomes (key, at, body) VALUES (?, ?, ?)", key, Date.now(), JSON.stringify(outcome));
    this.db.run("DELETE FROM outcomes WHERE seq <= last_insert_rowid() - ?", REMEMBERED_KEYS);
    return outcome;
  }
}
