import { HostError } from "#protocol/errors";
import type { Database, Platform } from "../platform.ts";
import { Documents, type StoredDocument } from "./documents.ts";
import { StoredLedger } from "./ledger.ts";
import { Rows } from "./rows.ts";
import { MIGRATIONS } from "./schema.ts";

/** One database of documents, which several relays may use at once. */
export class Workspace {
  readonly db: Database;
  readonly documents: Documents;
  readonly ledger: StoredLedger;
  private idBlock?: string;
  private idCount = 0;

  constructor(
    platform: Platform,
    path: string,
    private readonly idPrefix: string,
  ) {
    this.db = platform.openDatabase(path, MIGRATIONS);
    this.documents = new Documents(this.db);
    this.ledger = new StoredLedger(this.db);
  }

  open(document: string): { stored: StoredDocument; rows: Rows } {
    return { stored: this.documents.require(document), rows: new Rows(this.db, document) };
  }

  /** Takes a block of ids that no other process has. It must commit by itself, so call it outside a transaction. */
  reserveIds(): void {
    this.idBlock ??= this.db.write(() => {
      this.db.run("UPDATE id_blocks SET taken = taken + 1");
      return this.db.get<{ taken: number }>("SELECT taken FROM id_blocks")?.taken.toString(36);
    });
  }

  /** An id that was never used in any document of this workspace. */
  readonly newId = (): string => `${this.idPrefix}${this.idBlock}-${++this.idCount}`;

  /** Commits an edit together with its outcome, unless another relay has meanwhile settled that key. */
  commit<R extends Record<string, unknown>>(key: string, edit: () => R): R {
    return this.db.write(() => {
      if (this.ledger.find(key)) throw new HostError("CANCELLED", "The edit was called off.");
      const result = edit();
      this.ledger.record(key, { state: "applied", result });
      return result;
    });
  }
}
