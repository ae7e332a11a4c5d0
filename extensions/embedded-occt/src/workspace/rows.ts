import type { Entity } from "#protocol/entities";
import { MAX_CANDIDATES } from "#protocol/limits";
import type { Matrix } from "#protocol/matrix";
import type { Shape } from "#protocol/shapes";
import type { Database } from "../platform.ts";

/** An entity as stored. A group's measures are not stored: they are summed from its members. */
export interface Row extends Entity {
  /** Its place in the listing. */
  seq?: number;
  /** The id of its geometry, in world coordinates. Geometry is never changed, only replaced. */
  shape?: string;
  /** For an instance: the map from its definition to where it stands. */
  placement?: Matrix;
}

/** An entity before and after a step; null where it did not exist. */
export interface Change {
  before: Row | null;
  after: Row | null;
}

export type Column = "id" | "name" | "parent" | "definition";

/** The parent of top-level entities. */
export const ROOT = "";

export const parseRow = (stored: { seq: number; body: string }): Row => ({
  ...JSON.parse(stored.body),
  seq: stored.seq,
});

/** One document's entities and geometry in the database. */
export class Rows {
  constructor(
    readonly db: Database,
    readonly document: string,
  ) {}

  where(column: Column, value: string): Row[] {
    // Sorted here: with ORDER BY, SQLite prefers the index that walks the whole document.
    const sql = `SELECT seq, body FROM entities WHERE document = ? AND ${column} = ?`;
    const stored = this.db.all<{ seq: number; body: string }>(sql, this.document, value);
    return stored.sort((a, b) => a.seq - b.seq).map(parseRow);
  }

  names(): string[] {
    const sql = "SELECT DISTINCT name FROM entities WHERE document = ? AND name <> '' LIMIT ?";
    return this.db.all<{ name: string }>(sql, this.document, MAX_CANDIDATES).map((row) => row.name);
  }

  shape(id: string): Shape | undefined {
    const stored = this.db.get<{ body: string }>("SELECT body FROM shapes WHERE id = ?", id);
    return stored && JSON.parse(stored.body);
  }

  addShape(id: string, shape: Shape): void {
    this.db.run("INSERT INTO shapes VALUES (?, ?)", id, JSON.stringify(shape));
  }

  /** Frees the geometry that only one side of these changes uses. */
  dropShapes(changes: Change[], side: keyof Change): void {
    for (const change of changes) {
      const shape = change[side]?.shape;
      if (shape && change.before?.shape !== change.after?.shape) this.db.run("DELETE FROM shapes WHERE id = ?", shape);
    }
  }

  apply(changes: Change[]): void {
    let topLevel = 0;
    for (const { before, after } of changes) {
      if (before) this.db.run("DELETE FROM entities WHERE document = ? AND id = ?", this.document, before.id);
      if (after) {
        const { seq = null, ...body } = after;
        const columns = [after.id, after.parent ?? ROOT, after.name, after.definition ?? null, JSON.stringify(body)];
        this.db.run("INSERT INTO entities VALUES (?, ?, ?, ?, ?, ?, ?)", seq, this.document, ...columns);
      }
      topLevel += Number(after !== null && !after.parent) - Number(before !== null && !before.parent);
    }
    this.db.run(
      "UPDATE documents SET revision = revision + 1, top_level = top_level + ?, used = ? WHERE id = ?",
      topLevel,
      Date.now(),
      this.document,
    );
  }
}
