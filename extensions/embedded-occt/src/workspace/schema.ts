/** The workspace's format version is the number of these that have run. Append; never edit one that was released. */
export const MIGRATIONS = [
  `CREATE TABLE documents (
     id TEXT PRIMARY KEY, name TEXT NOT NULL UNIQUE, units TEXT NOT NULL, revision INTEGER NOT NULL DEFAULT 0,
     top_level INTEGER NOT NULL DEFAULT 0, closed INTEGER NOT NULL DEFAULT 0, used INTEGER NOT NULL,
     path TEXT, saved_revision INTEGER, saved_hash TEXT);
   CREATE TABLE entities (
     seq INTEGER PRIMARY KEY AUTOINCREMENT, document TEXT NOT NULL, id TEXT NOT NULL, parent TEXT NOT NULL,
     name TEXT NOT NULL, definition TEXT, body TEXT NOT NULL, UNIQUE (document, id));
   CREATE INDEX entities_in_order ON entities (document, seq);
   CREATE INDEX entities_by_parent ON entities (document, parent, seq);
   CREATE INDEX entities_by_name ON entities (document, name);
   CREATE INDEX entities_by_definition ON entities (document, definition) WHERE definition IS NOT NULL;
   CREATE TABLE shapes (id TEXT PRIMARY KEY, body TEXT NOT NULL);
   CREATE TABLE steps (
     document TEXT NOT NULL, depth INTEGER NOT NULL, key TEXT NOT NULL, client TEXT NOT NULL, title TEXT NOT NULL,
     changes TEXT NOT NULL, PRIMARY KEY (document, depth));
   CREATE TABLE outcomes (
     seq INTEGER PRIMARY KEY AUTOINCREMENT, key TEXT NOT NULL UNIQUE, at INTEGER NOT NULL, body TEXT NOT NULL);
   CREATE TABLE id_blocks (taken INTEGER NOT NULL);
   INSERT INTO id_blocks VALUES (0);`,
];
