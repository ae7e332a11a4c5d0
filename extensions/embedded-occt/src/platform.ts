export type SqlValue = string | number | null;

export interface Database {
  run(sql: string, ...values: SqlValue[]): void;
  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined;
  all<Row>(sql: string, ...values: SqlValue[]): Row[];
  /** Runs `work` holding the write lock, and commits or rolls back whole. Nested calls join the outer one. */
  write<T>(work: () => T): T;
  /** Runs `work` on one unchanging view of the database. */
  read<T>(work: () => T): T;
}

/** What the process that embeds this host provides. */
export interface Platform {
  workspacePath: string;
  version: string;
  /** Opens a database, and brings it up to date: migration n takes format version n to n + 1. */
  openDatabase(path: string, migrations: string[]): Database;
  /** Writes a file whole or not at all. */
  writeFile(path: string, data: string, overwrite: boolean): void;
}
