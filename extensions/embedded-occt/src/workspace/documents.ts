import { randomBytes } from "node:crypto";
import type { DocumentInfo, LengthUnit } from "#protocol/entities";
import { HostError } from "#protocol/errors";
import type { Result } from "#protocol/kernel";
import type { Database } from "../platform.ts";

export interface StoredDocument {
  id: string;
  name: string;
  units: LengthUnit;
  revision: number;
  top_level: number;
  closed: number;
  path: string | null;
  saved_revision: number | null;
  saved_hash: string | null;
}

export const infoOf = (stored: StoredDocument): DocumentInfo => ({
  id: stored.id,
  name: stored.name,
  units: stored.units,
  revision: stored.revision,
  ...(stored.path && { path: stored.path, unsaved: stored.saved_revision !== stored.revision }),
});

/** The workspace's documents. Each is stored as it is edited, and closing one only puts it away. */
export class Documents {
  constructor(private readonly db: Database) {}

  find(column: "id" | "name" | "path", value: string): StoredDocument | undefined {
    return this.db.get(`SELECT * FROM documents WHERE ${column} = ? ORDER BY used DESC LIMIT 1`, value);
  }

  require(id: string): StoredDocument {
    const stored = this.find("id", id);
    if (stored && !stored.closed) return stored;
    throw new HostError("WRONG_DOCUMENT", stored ? `"${stored.name}" was closed.` : "That document no longer exists.");
  }

  private all(): StoredDocument[] {
    return this.db.all("SELECT * FROM documents ORDER BY used DESC, rowid DESC");
  }

  /** The last-used open document. There always is one. */
  front(): StoredDocument {
    const lastUsed = () => this.all().find((each) => !each.closed);
    return lastUsed() ?? this.db.write(() => lastUsed() ?? this.create(this.freeName("Untitled"), "mm"));
  }

  status(): Result<"status"> {
    const document = infoOf(this.front());
    const listed = (closed: number) => this.all().flatMap((each) => (each.closed === closed ? [infoOf(each)] : []));
    return { document, open: listed(0), closed: listed(1) };
  }

  freeName(stem: string): string {
    let name = stem;
    for (let number = 2; this.find("name", name); number++) name = `${stem} ${number}`;
    return name;
  }

  create(name: string, units: LengthUnit, id = `doc-${randomBytes(5).toString("hex")}`): StoredDocument {
    if (this.find("name", name)) {
      throw new HostError("NAME_TAKEN", `There is already a document named "${name}". Open it, or use another name.`);
    }
    this.db.run("INSERT INTO documents (id, name, units, used) VALUES (?, ?, ?, ?)", id, name, units, Date.now());
    return this.require(id);
  }

  open(idOrName: string): StoredDocument {
    const stored = this.find("id", idOrName) ?? this.find("name", idOrName);
    if (!stored) {
      const candidates = this.all().map((each) => each.name);
      throw new HostError("NOT_FOUND", `No document is named "${idOrName}".`, { wanted: idOrName, candidates });
    }
    this.db.run("UPDATE documents SET closed = 0, used = ? WHERE id = ?", Date.now(), stored.id);
    return this.require(stored.id);
  }

  close(id: string): StoredDocument {
    const stored = this.require(id);
    this.db.run("UPDATE documents SET closed = 1 WHERE id = ?", id);
    return stored;
  }

  markSaved(id: string, path: string, hash: string): StoredDocument {
    this.db.run(
      "UPDATE documents SET path = ?, saved_hash = ?, saved_revision = revision WHERE id = ?",
      path,
      hash,
      id,
    );
    return this.require(id);
  }
}
