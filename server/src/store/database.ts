import { mkdirSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import type Libsql from "libsql";

type Value = string | number | null;

const LOCK_WAIT_MS = 30_000;

/** A SQLite file with a format version. It uses only what `node:sqlite` shares with libsql. */
export class Database {
  private readonly db: Libsql.Database;
  private readonly statements = new Map<string, Libsql.Statement<Value[]>>();
  private inTransaction = false;

  /** Migration n takes format version n to n + 1. */
  constructor(path: string, migrations: string[]) {
    if (path !== ":memory:") mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    const Driver: typeof Libsql = createRequire(import.meta.url)("libsql");
    try {
      this.db = new Driver(path);
      this.db.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}; PRAGMA synchronous = FULL`);
      this.useWriteAheadLog();
      if (this.version() !== migrations.length) this.write(() => this.migrate(migrations));
    } catch (error) {
      throw new Error(`${path} cannot be opened, and was left as it is: ${(error as Error).message}.`);
    }
  }

  /** SQLite does not wait for the lock that this switch needs, so two first starts at once must take turns. */
  private useWriteAheadLog(): void {
    for (const stopAt = Date.now() + LOCK_WAIT_MS; ; Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5)) {
      try {
        this.db.exec("PRAGMA journal_mode = WAL");
        return;
      } catch (error) {
        if (Date.now() > stopAt || !/locked/.test(String(error))) throw error;
      }
    }
  }

  private version(): number {
    return this.all<{ user_version: number }>("PRAGMA user_version")[0].user_version;
  }

  private migrate(migrations: string[]): void {
    const version = this.version();
    if (version > migrations.length) throw new Error(`its format ${version} is from a newer cadrelay, so upgrade`);
    for (const migration of migrations.slice(version)) this.db.exec(migration);
    this.db.exec(`PRAGMA user_version = ${migrations.length}`);
  }

  private prepared(sql: string): Libsql.Statement<Value[]> {
    const statement = this.statements.get(sql) ?? this.db.prepare<Value[]>(sql);
    this.statements.set(sql, statement);
    return statement;
  }

  run(sql: string, ...values: Value[]): void {
    this.prepared(sql).run(...values);
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    return this.prepared(sql).get(...values) as Row | undefined;
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    return this.prepared(sql).all(...values) as Row[];
  }

  write<T>(work: () => T): T {
    return this.transaction("IMMEDIATE", work);
  }

  read<T>(work: () => T): T {
    return this.transaction("DEFERRED", work);
  }

  private transaction<T>(mode: string, work: () => T): T {
    if (this.inTransaction) return work();
    this.db.exec(`BEGIN ${mode}`);
    this.inTransaction = true;
    try {
      const result = work();
      this.db.exec("COMMIT");
      return result;
    } catch (error) {
      try {
        this.db.exec("ROLLBACK");
      } catch {
        // After a full disk SQLite has rolled back already, and the first error is the one to tell.
      }
      throw error;
    } finally {
      this.inTransaction = false;
    }
  }
}
