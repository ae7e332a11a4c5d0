import type { RelayStore } from "./relay-store.ts";

/** A client's binding for each role: in memory, and stored too for a client that outlasts its process. */
export class Bindings<Binding> {
  private readonly held = new Map<string, Binding | undefined>();

  constructor(private readonly lasting?: { store: RelayStore; client: string }) {}

  get(role: string): Binding | undefined {
    if (this.lasting && !this.held.has(role)) {
      const sql = "SELECT body FROM bindings WHERE client = ? AND role = ?";
      const row = this.lasting.store.existing?.get<{ body: string }>(sql, this.lasting.client, role);
      this.held.set(role, row && JSON.parse(row.body));
    }
    return this.held.get(role);
  }

  set(role: string, binding: Binding | undefined): void {
    this.held.set(role, binding);
    if (!this.lasting) return;
    const { store, client } = this.lasting;
    if (binding)
      store.db.run("INSERT OR REPLACE INTO bindings VALUES (?, ?, ?)", client, role, JSON.stringify(binding));
    else store.existing?.run("DELETE FROM bindings WHERE client = ? AND role = ?", client, role);
  }
}
