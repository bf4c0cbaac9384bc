import { setTimeout as sleep } from "node:timers/promises";
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from "@photostructure/sqlite";
import {
  DATABASE_WAIT_MS,
  isLocked,
  rethrow,
  type Spelling,
  storable,
  type Table,
  type Transaction,
  type Value,
} from "./database.ts";

export const spelling: Spelling = {
  keyText: "TEXT",
  serialKey: "INTEGER PRIMARY KEY",
  clustered: "WITHOUT ROWID",
  skipLocked: "",
  tableNames: "SELECT name FROM sqlite_schema WHERE type = 'table'",
  nowMs: "CAST(unixepoch('subsec') * 1000 AS INTEGER)",
};

type Params = (Value | string[])[];

const bind = (params: Params) =>
  params.map((value) => (Array.isArray(value) ? JSON.stringify(value.map(storable)) : storable(value)));

/** The driver mends half a surrogate pair itself, and this search is several times quicker than one for both. */
const hasNul = (value: Value) => typeof value === "string" && value.includes("\0");

const inserts = new WeakMap<Table, string>();

function insertInto(table: Table): string {
  let sql = inserts.get(table);
  if (sql === undefined) {
    const { name, columns, onConflict = "" } = table;
    sql = `INSERT INTO ${name} (${columns.join(", ")}) VALUES (${columns.map(() => "?").join(", ")}) ${onConflict}`;
    inserts.set(table, sql);
  }
  return sql;
}

export class Connection implements Transaction {
  readonly handle: DatabaseSyncInstance;
  readonly #statements = new Map<string, StatementSyncInstance>();
  #hasWritten = false;

  constructor(file: string) {
    this.handle = new DatabaseSync(file, { readBigInts: true, timeout: DATABASE_WAIT_MS });
  }

  #use<Result>(sql: string, work: (statement: StatementSyncInstance) => Result): Result {
    try {
      let statement = this.#statements.get(sql);
      if (!statement) {
        statement = this.handle.prepare(sql.replaceAll("= ANY(?)", "IN (SELECT value FROM json_each(?))"));
        this.#statements.set(sql, statement);
      }
      return work(statement);
    } catch (error) {
      rethrow(error);
    }
  }

  async all<Row>(sql: string, params: Params = []): Promise<Row[]> {
    return this.#use(sql, (statement) => statement.all(...bind(params)));
  }

  // SQLite has one writer at a time, so a write transaction already holds every lock.
  async lock(): Promise<void> {}

  async run(sql: string, params: Params = []): Promise<number> {
    const changes = this.#use(sql, (statement) => Number(statement.run(...bind(params)).changes));
    this.#hasWritten ||= changes > 0;
    return changes;
  }

  async insert(table: Table, rows: Value[][]): Promise<void> {
    if (rows.length === 0) return;
    this.#hasWritten = true;
    this.#use(insertInto(table), (statement) =>
      rows.forEach((row) => statement.run(...(row.some(hasNul) ? row.map(storable) : row))),
    );
  }

  /** Waits for another process's lock here, since SQLite's own waiting would stop every open stream. */
  async whenUnlocked(sql: string): Promise<void> {
    for (let deadline; ; await sleep(2)) {
      try {
        return void this.#use(sql, (statement) => statement.run());
      } catch (error) {
        deadline ??= performance.now() + DATABASE_WAIT_MS;
        if (!isLocked(error) || performance.now() > deadline) throw error;
      }
    }
  }

  async prepareToWrite(): Promise<void> {
    this.handle.exec("PRAGMA busy_timeout = 0");
    await this.whenUnlocked("PRAGMA journal_mode = WAL");
    // FULL syncs the log at each commit. On macOS only fullfsync makes that reach the disk.
    await this.whenUnlocked("PRAGMA synchronous = FULL");
    this.handle.exec("PRAGMA fullfsync = ON; PRAGMA wal_autocheckpoint = 0");
    // Up to 32 MB of pages, which holds the counters and rollups of 10,000 tenants.
    await this.whenUnlocked("PRAGMA cache_size = -32000");
    // A statement that changes several rows keeps a journal of its own, which would otherwise be a file.
    this.handle.exec("PRAGMA temp_store = MEMORY");
  }

  /** Resolves with the milliseconds that it took, if there was anything to write. */
  async commit(): Promise<number | undefined> {
    const [hadWritten, startedAt] = [this.#hasWritten, performance.now()];
    this.#hasWritten = false;
    this.#use("COMMIT", (statement) => statement.run());
    return hadWritten ? performance.now() - startedAt : undefined;
  }

  async rollBack(): Promise<void> {
    // After some errors, such as a full disk, SQLite has already done so.
    if (this.handle.isTransaction) this.handle.exec("ROLLBACK");
  }

  async close(): Promise<void> {
    // The driver really closes only once its statements are collected. Until then the log could not be reused.
    await this.rollBack();
    this.handle.close();
  }
}

/** What a connection can do from either side of a thread's border. */
export type Link = Pick<Connection, Exclude<keyof Connection, "handle">>;
