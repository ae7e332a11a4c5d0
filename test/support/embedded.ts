import { randomUUID } from "node:crypto";
import { decodeMesh } from "#protocol/mesh";
import { embeddedHost } from "../../extensions/embedded-occt/src/host.ts";
import { Database } from "../../server/src/store/database.ts";
import { writeWhole } from "../../server/src/store/write-file.ts";

export const inMemoryHost = () =>
  embeddedHost({
    workspacePath: ":memory:",
    version: "test",
    openDatabase: (path, migrations) => new Database(path, migrations),
    writeFile: writeWhole,
  });

/** An empty document of the embedded host in this process, for tests of geometry that need no relay. */
export async function embeddedDocument() {
  const { handlers } = inMemoryHost();
  const { document } = await handlers.status({ deadline: 0 }, () => {});
  const ask = (method, params = {}) =>
    handlers[method](
      { deadline: 0, document: document.id, key: randomUUID(), client: "test", title: "test", ...params },
      () => {},
    );
  return {
    ask,
    /** Runs wire operations as one transaction, and returns the entities that changed. */
    run: async (...operations) => (await ask("transact", { operations })).changed,
    mesh: async (target, tolerance) =>
      decodeMesh((await ask("geometry", { targets: [target], form: "mesh", tolerance })).items[0].shape),
  };
}
