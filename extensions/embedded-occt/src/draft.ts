import type { Entity } from "#protocol/entities";
import { HostError } from "#protocol/errors";
import type { Ref } from "#protocol/geometry";
import type { Shape } from "#protocol/shapes";
import { boxAround } from "#protocol/vector";
import { type Body, readBody, writeBody } from "./body.ts";
import { type Change, type Column, ROOT, type Row, type Rows } from "./workspace/rows.ts";

const COLUMNS: Column[] = ["id", "name", "parent", "definition"];
const valueIn = (row: Row, column: Column): string | undefined =>
  row[column] ?? (column === "parent" ? ROOT : undefined);

export const labelOf = (row: Row): string => `"${row.name || row.id}"`;

/**
 * A document with edits laid over it. Nothing is written until the edits are committed, and no lock is held meanwhile:
 * the draft remembers what it read, so that the commit can tell whether another relay has changed any of that.
 */
export class Draft {
  readonly results = new Map<string, { ids: string[]; count?: number }>();
  private readonly edits = new Map<string, Change>();
  private readonly index = new Map<string, Set<string>>();
  private readonly seen = new Map<string, { column: Column; value: string; rows: Row[] }>();
  private readonly bodies = new Map<string, Body>();

  constructor(
    private readonly rows: Rows,
    readonly newId: () => string,
  ) {}

  private stored(column: Column, value: string): Row[] {
    const key = `${column} ${value}`;
    const read = this.seen.get(key) ?? { column, value, rows: this.rows.where(column, value) };
    this.seen.set(key, read);
    return read.rows;
  }

  where(column: Column, value: string): Row[] {
    const edited = [...(this.index.get(`${column} ${value}`) ?? [])].map((id) => this.edits.get(id)?.after as Row);
    return [...this.stored(column, value).filter((row) => !this.edits.has(row.id)), ...edited];
  }

  get(id: string): Row | undefined {
    const edit = this.edits.get(id);
    return edit ? (edit.after ?? undefined) : this.stored("id", id)[0];
  }

  /** Everything that a reference stands for. */
  all(ref: Ref): Row[] {
    if (typeof ref !== "string") {
      const ids = this.results.get(ref.result)?.ids ?? [];
      const found = (ref.index === undefined ? ids : ids.slice(ref.index, ref.index + 1)).map((id) => this.get(id));
      if (found.length && found.every((row) => row !== undefined)) return found;
      throw new HostError("NOT_FOUND", `The result "${ref.result}" of an earlier step does not exist, or was used up.`);
    }
    const found = [...this.where("id", ref), ...this.where("name", ref).filter((row) => row.id !== ref)];
    if (found.length === 1) return found;
    if (found.length) {
      const ids = found.slice(0, 10).map((row) => row.id);
      throw new HostError("AMBIGUOUS", `"${ref}" matches ${found.length} entities. Give an id: ${ids.join(", ")}.`);
    }
    const made = [...this.edits.values()].flatMap(({ after }) => (after?.name ? [after.name] : []));
    const candidates = [...new Set([...this.rows.names(), ...made])].filter((name) => name !== ref);
    throw new HostError("NOT_FOUND", `Nothing has the id or name "${ref}".`, { wanted: ref, candidates });
  }

  one(ref: Ref): Row {
    const found = this.all(ref);
    if (found.length === 1) return found[0];
    throw new HostError("AMBIGUOUS", `An earlier step made ${found.length} entities, and this one takes only one.`);
  }

  /** The entities named, each once, leaving out those inside a group that is also named. */
  outermost(refs: Ref[] | undefined): Row[] {
    if (!refs) return this.where("parent", ROOT);
    const found = new Map(refs.flatMap((ref) => this.all(ref)).map((row) => [row.id, row]));
    return [...found.values()].filter((row) => !this.ancestors(row).some((group) => found.has(group.id)));
  }

  ancestors(row: Row): Row[] {
    const parent = row.parent === undefined ? undefined : this.get(row.parent);
    return parent ? [parent, ...this.ancestors(parent)] : [];
  }

  /** The row, then everything inside it, parents before their members. */
  withMembers(row: Row): Row[] {
    if (row.kind !== "group") return [row];
    return [row, ...this.where("parent", row.id).flatMap((member) => this.withMembers(member))];
  }

  put(row: Row): Row {
    this.write(row.id, row);
    return row;
  }

  remove(row: Row): void {
    this.write(row.id, null);
  }

  private write(id: string, after: Row | null): void {
    const edit = this.edits.get(id) ?? { before: this.get(id) ?? null, after: null };
    for (const column of COLUMNS) {
      if (edit.after) this.index.get(`${column} ${valueIn(edit.after, column)}`)?.delete(id);
      const key = after && valueIn(after, column) !== undefined && `${column} ${valueIn(after, column)}`;
      if (key) this.index.set(key, (this.index.get(key) ?? new Set<string>()).add(id));
    }
    this.edits.set(id, { before: edit.before, after });
  }

  /** Keeps new geometry for the commit, and returns its id. */
  addBody(body: Body, id = this.newId()): string {
    this.bodies.set(id, body);
    return id;
  }

  shape(row: Row): Shape {
    if (!row.shape) throw new HostError("INVALID", `${labelOf(row)} is a group. Name one of its members.`);
    const shape = this.rows.shape(row.shape);
    if (!shape) throw new HostError("CONFLICT", `${labelOf(row)} was changed by another client.`);
    return shape;
  }

  body(row: Row): Body {
    const body = this.bodies.get(row.shape as string) ?? readBody(this.shape(row));
    this.bodies.set(row.shape as string, body);
    return body;
  }

  /** The row as the wire has it. */
  describe(row: Row): Entity {
    const { seq: _seq, shape: _shape, placement: _placement, ...entity } = row;
    if (row.kind !== "group") return entity;
    const members = this.where("parent", row.id).map((member) => this.describe(member));
    const totals = (["volume", "area", "length", "faces", "edges"] as const)
      .filter((key) => members.some((member) => member[key] !== undefined))
      .map((key) => [key, members.reduce((sum, member) => sum + (member[key] ?? 0), 0)]);
    return {
      ...entity,
      ...(members.length ? boxAround(members) : {}),
      ...Object.fromEntries(totals),
      children: members.length,
    };
  }

  changes(): Change[] {
    return [...this.edits.values()].filter((edit) => edit.before || edit.after);
  }

  /** The geometry that the changes bring, ready to store. */
  newShapes(): [string, Shape][] {
    const rows = this.changes().flatMap(({ before, after }) =>
      after?.shape && after.shape !== before?.shape ? [after] : [],
    );
    return rows.map((row) => [row.shape as string, writeBody(this.body(row))]);
  }

  /** Whether all that the draft read is still so. */
  stillHolds(): boolean {
    return [...this.seen.values()].every(
      ({ column, value, rows }) => JSON.stringify(this.rows.where(column, value)) === JSON.stringify(rows),
    );
  }
}
