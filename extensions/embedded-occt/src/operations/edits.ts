import { HostError } from "#protocol/errors";
import { compose, IDENTITY, inverse } from "#protocol/matrix";
import type { Naming, OperationName, OperationOf } from "#protocol/operations";
import { type Body, exactOf, mapBody, measureBody, textOf } from "../body.ts";
import { type Draft, labelOf } from "../draft.ts";
import type { Measures } from "../kernel/measure.ts";
import { type OcShape, scoped } from "../kernel/runtime.ts";
import { isValid } from "../kernel/topology.ts";
import { remembered } from "../memo.ts";
import type { Row } from "../workspace/rows.ts";

/** What an operation made or changed, and how many edges or faces it acted on. */
export interface Done {
  rows: Row[];
  count?: number;
}

export type Operations<N extends OperationName> = { [K in N]: (draft: Draft, operation: OperationOf<K>) => Done };

/** Measures a body that the kernel has just made, and fails if it is not sound: many failures do not throw. */
export function measureSound(body: Body, problem: string): Measures {
  const check = (): Measures => {
    const measures = "mesh" in body || scoped(() => isValid(body.exact)) ? measureBody(body) : undefined;
    if (!measures || (measures.volume ?? 1) <= 1e-12) throw new HostError("FAILED", problem);
    return measures;
  };
  return "mesh" in body ? check() : remembered(["sound", textOf(body.exact)], check);
}

/** Whether two volumes agree to within the noise of measuring them. */
export const sameVolume = (a = 0, b = 0): boolean => Math.abs(a - b) <= 1e-7 + 1e-12 * Math.abs(a);

export function solidOf(draft: Draft, row: Row): OcShape {
  const body = draft.body(row);
  if (row.volume !== undefined) return exactOf(body);
  throw new HostError(
    "INVALID",
    `${labelOf(row)} is ${row.kind === "mesh" ? "an open" : "a"} ${row.kind}, not a solid.`,
  );
}

/** `stem`, or else `stem_n` for a free n that follows a taken one, found in a logarithmic number of looks. */
export function freeName(draft: Draft, stem: string): string {
  const nameAt = (number: number): string => (number === 1 ? stem : `${stem}_${number}`);
  const taken = (number: number): boolean => draft.where("name", nameAt(number)).length > 0;
  let [low, high] = [0, 1];
  while (taken(high)) [low, high] = [high, 2 * high];
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2);
    if (taken(middle)) low = middle;
    else high = middle;
  }
  return nameAt(high);
}

export function refuseTakenName(draft: Draft, name: string, advice: string, except?: Row): void {
  const other = draft.where("name", name).find((row) => row.id !== except?.id);
  if (other) throw new HostError("NAME_TAKEN", `The name "${name}" is in use by ${other.id}. ${advice}`);
}

/** The groups around an edited entity no longer match their other instances. */
export function detachAncestors(draft: Draft, row: Row): void {
  for (const group of draft.ancestors(row)) {
    if (group.definition) draft.put({ ...group, definition: undefined, placement: undefined });
  }
}

/** Deletes an entity with all inside it, and any group that this leaves empty. */
export function erase(draft: Draft, row: Row): void {
  detachAncestors(draft, row);
  for (const member of draft.withMembers(row)) draft.remove(member);
  const [parent] = draft.ancestors(row);
  if (parent && !draft.where("parent", parent.id).length) erase(draft, parent);
}

/** The id and name for a new entity. One that replaces another inherits its id, place, tag and material. */
export function identity(draft: Draft, naming: Naming | undefined): Pick<Row, "id" | "name"> & Partial<Row> {
  if (!naming) return { id: draft.newId(), name: "" };
  if (naming.taken === "number") return { id: draft.newId(), name: freeName(draft, naming.name) };
  if (naming.taken === "refuse") refuseTakenName(draft, naming.name, "Choose another, or say replace: true.");
  if (!draft.where("name", naming.name).length) return { id: draft.newId(), name: naming.name };
  const old = draft.one(naming.name);
  detachAncestors(draft, old);
  for (const member of draft.withMembers(old)) draft.remove(member);
  const { id, name, seq, parent, tag, material, hidden } = old;
  return { id, name, seq, parent, tag, material, hidden };
}

export function create(draft: Draft, naming: Naming | undefined, body: Body, problem: string): Row {
  const measures = measureSound(body, problem);
  return draft.put({ ...identity(draft, naming), ...measures, shape: draft.addBody(body) });
}

/** Several are named name_1, name_2... */
export const createEach = (
  draft: Draft,
  naming: Naming | undefined,
  bodies: Body[],
  problem: (number: number) => string,
): Row[] =>
  bodies.map((body, index) => {
    const own = naming && bodies.length > 1 ? { ...naming, name: `${naming.name}_${index + 1}` } : naming;
    return create(draft, own, body, problem(index + 1));
  });

/** The row with other geometry, and all else as it was. */
export function withBody(draft: Draft, row: Row, body: Body, measures = measureBody(body)): Row {
  const { volume: _v, area: _a, length: _l, faces: _f, lumps: _n, ...rest } = row;
  return { ...rest, ...measures, shape: draft.addBody(body) };
}

/** Gives an entity new geometry. An instance passes it on to the others, or else becomes unique. */
export function reshape(draft: Draft, row: Row, body: Body, measures: Measures, allInstances = false): Row {
  const changed = withBody(draft, row, body, measures);
  if (!allInstances || !row.definition) {
    detachAncestors(draft, row);
    return draft.put({ ...changed, definition: undefined, placement: undefined });
  }
  for (const other of draft.where("definition", row.definition)) {
    const toOther = compose(inverse(row.placement ?? IDENTITY), other.placement ?? IDENTITY);
    if (other.id !== row.id) draft.put(withBody(draft, other, mapBody(body, toOther)));
  }
  return draft.put(changed);
}
