import { mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database, Transaction } from "./database.ts";
import { Connection, spelling } from "./sqlite-connection.ts";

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
    spelling,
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
        // The driver really closes only once its statements are collected. Until then the log could not be reused.
        if (connection.handle.isTransaction) connection.handle.exec("ROLLBACK");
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
