import type { DocumentInfo, Entity } from "#protocol/entities";
import { HostError } from "#protocol/errors";
import type { Params } from "#protocol/kernel";
import type { Handlers, Progress } from "../../extensions/embedded-occt/src/bridge.ts";

/** A model with no geometry. Each edit adds one entity whatever its name, so an edit that runs twice shows. */
export class MockModel {
  document: DocumentInfo = { id: "doc-1", name: "House", units: "mm", revision: 0 };
  readonly entities: Entity[] = [];
  readonly transactions: Params<"transact">[] = [];
  selected: Entity[] = [];
  /** Runs inside each edit, before it applies. */
  during?: (progress: Progress) => unknown;

  count(name: string): number {
    return this.entities.filter((entity) => entity.name === name).length;
  }

  private front(document: string): { document: DocumentInfo } {
    if (document === this.document.id) return { document: this.document };
    throw new HostError("WRONG_DOCUMENT", `"${this.document.name}" is now in front.`);
  }

  readonly handlers: Handlers = {
    status: () => ({ document: this.document, open: [this.document] }),
    list: ({ document, limit }) => ({
      ...this.front(document),
      total: this.entities.length,
      entities: this.entities.slice(0, limit),
    }),
    selection: ({ document }) => ({ ...this.front(document), entities: this.selected }),
    measure: ({ document }) => ({ ...this.front(document), entities: this.entities.slice(0, 1) }),
    transact: async (params, progress) => {
      const { document } = this.front(params.document);
      if ((params.if_units ?? document.units) !== document.units) throw new HostError("CONFLICT", "The units changed.");
      await this.during?.(progress);
      const [operation] = params.operations;
      const name = ("naming" in operation && operation.naming?.name) || "";
      const id = `${document.id}:${this.entities.length}`;
      const entity: Entity = {
        id,
        name,
        kind: "solid",
        min: [0, 0, 0],
        max: [1, 1, 1],
        volume: 1,
        area: 6,
        faces: 6,
        edges: 12,
      };
      this.entities.push(entity);
      this.transactions.push(params);
      this.document = { ...document, revision: document.revision + 1 };
      return {
        document: this.document,
        changed: [entity],
        deleted: [],
        results: { [operation.as ?? ""]: { ids: [id] } },
      };
    },
  };
}
