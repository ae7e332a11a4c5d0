import type { DocumentInfo } from "#protocol/entities";
import { HostError } from "#protocol/errors";
import type { Params, Result } from "#protocol/kernel";
import { encodeMesh } from "#protocol/mesh";
import { exactOf, massOfBody, meshOf } from "./body.ts";
import type { Progress } from "./bridge.ts";
import { Draft } from "./draft.ts";
import { scoped } from "./kernel/runtime.ts";
import { writeStep } from "./kernel/step.ts";
import { infoOf } from "./workspace/documents.ts";
import { page } from "./workspace/listing.ts";
import type { Workspace } from "./workspace/workspace.ts";

const DEFAULT_TOLERANCE_MM = 0.05;

/** Answers from one unchanging view of a document. */
export function reading<R>(
  workspace: Workspace,
  document: string,
  read: (draft: Draft) => R,
): R & { document: DocumentInfo } {
  return workspace.db.read(() => {
    const { stored, rows } = workspace.open(document);
    return { document: infoOf(stored), ...scoped(() => read(new Draft(rows, workspace.newId))) };
  });
}

export const list = (workspace: Workspace, params: Params<"list">): Result<"list"> =>
  reading(workspace, params.document, (draft) => {
    const { stored, rows } = workspace.open(params.document);
    const { found, next } = page(rows, draft, params);
    return { total: stored.top_level, entities: found.map((row) => draft.describe(row)), next };
  });

export const measure = (workspace: Workspace, params: Params<"measure">): Result<"measure"> =>
  reading(workspace, params.document, (draft) => ({
    entities: params.targets.map((target) => {
      const row = draft.one(target);
      return { ...draft.describe(row), ...(params.mass && row.volume !== undefined && massOfBody(draft.body(row))) };
    }),
  }));

export const geometry = (workspace: Workspace, params: Params<"geometry">, progress: Progress): Result<"geometry"> =>
  reading(workspace, params.document, (draft) => {
    const rows = draft.outermost(params.targets).flatMap((row) => draft.withMembers(row));
    const items = rows.map((row, index) => {
      progress(index, rows.length);
      const entity = draft.describe(row);
      if (!row.shape) return { entity };
      if (params.form === "exact" || row.kind === "mesh") return { entity, shape: draft.shape(row) };
      return { entity, shape: encodeMesh(meshOf(draft.body(row), params.tolerance ?? DEFAULT_TOLERANCE_MM)) };
    });
    return { items };
  });

export const step = (workspace: Workspace, params: Params<"step">): Result<"step"> =>
  reading(workspace, params.document, (draft) => {
    const rows = draft.outermost(params.targets).flatMap((row) => draft.withMembers(row).filter((each) => each.shape));
    if (!rows.length) throw new HostError("FAILED", "There is nothing to write.");
    const parts = rows.map((row) => ({
      shape: exactOf(draft.body(row)),
      name: row.name || row.id,
      material: row.material,
    }));
    return { data: writeStep(parts), ids: rows.map((row) => row.id) };
  });
