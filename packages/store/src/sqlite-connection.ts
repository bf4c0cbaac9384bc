import { setTimeout as sleep } from "node:timers/promises";
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from "@photostructure/sqlite";
import {
  DATABASE_WAIT_MS,
  rethrow,
  type Spelling,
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

const SQLITE_BUSY = 5;

type Params = (Value | string[])[];

const bind = (params: Params) =>
  params.map((value) => (Array.isArray(value) ? JSON.stringify(value) : value));

export class Connection implements Transaction {
  readonly handle: DatabaseSyncInstance;
  readonly #statements = new Map<string | Table, StatementSyncInstance>();

  constructor(file: string) {
    this.handle = new DatabaseSync(file, { readBigInts: true, timeout: DATABASE_WAIT_MS });
  }

  #prepare(source: string | Table): StatementSyncInstance {
    let statement = this.#statements.get(source);
    if (!statement) {
      const sql =
        typeof source === "string"
          ? source.replaceAll("= ANY(?)", "IN (SELECT value FROM json_each(?))")
          : `INSERT INTO ${source.name} (${source.columns.join(", ")})
             VALUES (${source.columns.map(() => "?").join(", ")}) ${source.onConflict ?? ""}`;
      statement = this.handle.prepare(sql);
      this.#statements.set(source, statement);
    }
    return statement;
  }

  #use<Result>(source: string | Table, work: (statement: StatementSyncInstance) => Result): Result {
    try {
      return work(this.#prepare(source));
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
    return this.#use(sql, (statement) => Number(statement.run(...bind(params)).changes));
  }

  async insert(table: Table, rows: Value[][]): Promise<void> {
    this.#use(table, (statement) => rows.forEach((row) => statement.run(...row)));
  }

  /** Waits for another process's lock here, since SQLite's own waiting would stop every open stream. */
  async whenUnlocked(sql: string): Promise<void> {
    const deadline = performance.now() + DATABASE_WAIT_MS;
    for (;;) {
      try {
        return this.handle.exec(sql);
      } catch (error) {
        const isBusy = ((error as { errcode?: number }).errcode ?? 0) % 256 === SQLITE_BUSY;
        if (!isBusy || performance.now() > deadline) rethrow(error);
        await sleep(2);
      }
    }
  }
}
