import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from "@photostructure/sqlite";
import {
  type Database,
  DATABASE_WAIT_MS,
  rethrow,
  type Table,
  type Transaction,
  type Value,
} from "./database.ts";

const SQLITE_BUSY = 5;

type Params = (Value | string[])[];

const bind = (params: Params) =>
  params.map((value) => (Array.isArray(value) ? JSON.stringify(value) : value));

class Connection implements Transaction {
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

export async function openSqlite(file: string): Promise<Database> {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const writer = new Connection(file);
  writer.handle.exec("PRAGMA busy_timeout = 0");
  await writer.whenUnlocked("PRAGMA journal_mode = WAL");
  // FULL syncs the log at each commit. On macOS only fullfsync makes that reach the disk.
  writer.handle.exec("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON");
  // Four times the usual 4 MB of log between checkpoints, each of which syncs twice and copies the same hot pages.
  writer.handle.exec("PRAGMA wal_autocheckpoint = 4000");
  const reader = new Connection(file);
  let lastWrite: Promise<unknown> = Promise.resolve();

  async function transact<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    await writer.whenUnlocked("BEGIN IMMEDIATE");
    try {
      const result = await work(writer);
      await writer.run("COMMIT");
      return result;
    } finally {
      // After some errors, such as a full disk, SQLite has already rolled back.
      if (writer.handle.isTransaction) writer.handle.exec("ROLLBACK");
    }
  }

  return {
    spelling: {
      keyText: "TEXT",
      serialKey: "INTEGER PRIMARY KEY",
      clustered: "WITHOUT ROWID",
      nowMs: "CAST(unixepoch('subsec') * 1000 AS INTEGER)",
    },
    all: (sql, params) => reader.all(sql, params),
    transaction(work) {
      const result = lastWrite.then(() => transact(work));
      lastWrite = result.catch(() => {});
      return result;
    },
    async snapshot(work) {
      const connection = new Connection(file);
      try {
        connection.handle.exec("BEGIN");
        // Queries run on this thread, so calls get a turn between them.
        return await work({ all: (sql, params) => nextTurn().then(() => connection.all(sql, params)) });
      } finally {
        connection.handle.close();
      }
    },
    async close() {
      await lastWrite;
      reader.handle.close();
      writer.handle.close();
    },
  };
}
