import { HostError } from "#protocol/errors";
import type { Params, Result } from "#protocol/kernel";
import { inKernel, type Operation } from "#protocol/operations";
import type { Progress } from "./bridge.ts";
import { Draft } from "./draft.ts";
import { fromKernel, scoped } from "./kernel/runtime.ts";
import { OPERATIONS } from "./operations/index.ts";
import { infoOf, type StoredDocument } from "./workspace/documents.ts";
import { applyStep, undoStep } from "./workspace/history.ts";
import type { Change } from "./workspace/rows.ts";
import type { Workspace } from "./workspace/workspace.ts";

/** How often an edit is worked out afresh when another relay changes the same entities meanwhile. */
const ATTEMPTS = 10;

function perform(draft: Draft, operation: Operation, index: number): void {
  try {
    if (!inKernel(operation.op)) throw new HostError("UNSUPPORTED", `"${operation.op}" needs an application.`);
    const { rows, count } = OPERATIONS[operation.op](draft, operation as never);
    if (operation.as === undefined) return;
    const earlier = draft.results.get(operation.as)?.ids ?? [];
    draft.results.set(operation.as, { ids: [...earlier, ...rows.map((row) => row.id)], count });
  } catch (error) {
    const known = fromKernel(error);
    if (known instanceof HostError) known.data.operation = index;
    throw known;
  }
}

function summarise(draft: Draft, changes: Change[]): Pick<Result<"undo">, "changed" | "deleted"> {
  return {
    changed: changes.flatMap(({ after }) => (after ? [draft.describe(after)] : [])),
    deleted: changes.flatMap(({ before, after }) => (before && !after ? [{ id: before.id, name: before.name }] : [])),
  };
}

function guard(stored: StoredDocument, { if_revision, if_units }: Params<"transact">): void {
  if ((if_revision ?? stored.revision) !== stored.revision || (if_units ?? stored.units) !== stored.units) {
    throw new HostError("CONFLICT", "The document changed while this edit was being prepared.");
  }
}

function tryOnce(workspace: Workspace, params: Params<"transact">, progress: Progress): Result<"transact"> | undefined {
  const { stored, rows } = workspace.open(params.document);
  guard(stored, params);
  const draft = new Draft(rows, workspace.newId);
  params.operations.forEach((operation, index) => {
    perform(draft, operation, index);
    progress(index + 1, params.operations.length);
  });
  const [changes, shapes] = [draft.changes(), draft.newShapes()];
  const summary = { ...summarise(draft, changes), results: Object.fromEntries(draft.results) };
  return workspace.db.write(() => {
    const current = workspace.documents.require(params.document);
    guard(current, params);
    if (current.revision !== stored.revision && !draft.stillHolds()) return undefined;
    return workspace.commit(params.key, () => {
      for (const [id, shape] of shapes) rows.addShape(id, shape);
      applyStep(rows, { key: params.key, client: params.client, title: params.title, changes });
      return { document: infoOf(workspace.documents.require(params.document)), ...summary };
    });
  });
}

export function transact(workspace: Workspace, params: Params<"transact">, progress: Progress): Result<"transact"> {
  workspace.reserveIds();
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const result = scoped(() => tryOnce(workspace, params, progress));
    if (result) return result;
  }
  throw new HostError("CONFLICT", "Another client keeps changing the same entities.");
}

export function undo(workspace: Workspace, params: Params<"undo">): Result<"undo"> {
  return workspace.commit(params.key, () => {
    const { rows } = workspace.open(params.document);
    const { key, title, changes } = undoStep(rows, params.client, params.step);
    const document = infoOf(workspace.documents.require(params.document));
    return { document, title, step: key, ...summarise(new Draft(rows, workspace.newId), changes) };
  });
}
