import { existsSync } from "node:fs";
import { join } from "node:path";
import { Database } from "./database.ts";

/** The format version is the number of these that have run. Append; never edit one that was released. */
const MIGRATIONS = [
  `CREATE TABLE bindings (client TEXT NOT NULL, role TEXT NOT NULL, body TEXT NOT NULL, PRIMARY KEY (client, role));
   CREATE TABLE calls (
     key TEXT PRIMARY KEY, fingerprint TEXT, client TEXT NOT NULL, pid INTEGER NOT NULL, scope TEXT, sent TEXT,
     answer TEXT, running INTEGER NOT NULL, open INTEGER NOT NULL, at INTEGER NOT NULL);
   CREATE INDEX open_calls ON calls (fingerprint) WHERE open = 1;`,
];

/** What relays keep between runs. The file is made when there is first something to keep. */
export class RelayStore {
  private readonly path: string;
  private opened?: Database;

  constructor(home: string) {
    this.path = join(home, "relay.sqlite");
  }

  get db(): Database {
    this.opened ??= new Database(this.path, MIGRATIONS);
    return this.opened;
  }

  /** The database, unless nothing has ever been kept. */
  get existing(): Database | undefined {
    return this.opened ?? (existsSync(this.path) ? this.db : undefined);
  }
}
