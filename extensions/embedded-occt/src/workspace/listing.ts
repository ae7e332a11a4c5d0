import { HostError } from "#protocol/errors";
import type { Params } from "#protocol/kernel";
import type { Draft } from "../draft.ts";
import { parseRow, ROOT, type Row, type Rows } from "./rows.ts";

const same = (a: string | undefined, b: string): boolean => a?.toLowerCase() === b.toLowerCase();

function matches(row: Row, { name, kind, tag, material }: Params<"list">): boolean {
  return (
    (name === undefined || row.name.toLowerCase().includes(name.toLowerCase())) &&
    (kind === undefined || row.kind === kind || (kind === "instance" && row.definition !== undefined)) &&
    (tag === undefined || same(row.tag, tag)) &&
    (material === undefined || same(row.material?.name, material))
  );
}

/** Rows in listing order from the cursor on, read a page at a time. */
function* walk(rows: Rows, draft: Draft, params: Params<"list">): Generator<Row> {
  let after = Number(params.cursor ?? 0);
  if (!Number.isInteger(after)) throw new HostError("INVALID", "cursor must be the `next` of an earlier reply.");
  const parent = params.parent === undefined ? undefined : draft.one(params.parent);
  if (parent && params.deep) {
    const inside = draft.withMembers(parent).slice(1) as (Row & { seq: number })[];
    return yield* inside.filter((row) => row.seq > after).sort((a, b) => a.seq - b.seq);
  }
  const [clause, values] = params.deep ? ["", []] : ["AND parent = ?", [parent?.id ?? ROOT]];
  const sql = `SELECT seq, body FROM entities WHERE document = ? ${clause} AND seq > ? ORDER BY seq LIMIT ?`;
  for (let size = params.limit + 1; ; size = 1000) {
    const batch = rows.db.all<{ seq: number; body: string }>(sql, rows.document, ...values, after, size);
    yield* batch.map(parseRow);
    if (batch.length < size) return;
    after = batch[batch.length - 1].seq;
  }
}

export function page(rows: Rows, draft: Draft, params: Params<"list">): { found: Row[]; next?: string } {
  const found: Row[] = [];
  for (const row of walk(rows, draft, params)) {
    if (!matches(row, params)) continue;
    if (found.length === params.limit) return { found, next: String(found[found.length - 1].seq) };
    found.push(row);
  }
  return { found };
}
