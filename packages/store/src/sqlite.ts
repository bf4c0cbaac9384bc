import { mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database, Reader } from "./database.ts";
import { Connection, type Link, spelling } from "./sqlite-connection.ts";
import { SqliteThread } from "./sqlite-thread.ts";
import { SqliteWriter } from "./sqlite-writer.ts";

/** When work moves to another thread, so that it does not hold up this one. */
export interface Threads {
  /** Commits do, while they take this long on average. */
  slowCommitMs: number;
  /** Snapshots do, from this size of file. No query on a smaller one is slow enough to pay for a thread. */
  largeFileBytes: number;
}

const NO_THREADS: Threads = { slowCommitMs: Infinity, largeFileBytes: Infinity };

export async function openSqlite(file: string, threads = NO_THREADS): Promise<Database> {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  const writer = await SqliteWriter.open(file, threads.slowCommitMs);
  const reader = new Connection(file);
  let readers: SqliteThread | undefined;
  let idle: Link[] = [];

  function connectToRead(): [Link, release: () => Promise<unknown>] {
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) < threads.largeFileBytes) {
      const connection = new Connection(file);
      return [connection, () => connection.close()];
    }
    if (!readers || readers.hasEnded) [readers, idle] = [new SqliteThread(file), []];
    // Kept for the next, since a thread that seldom collects would leave closed connections' files open.
    const [link, spares] = [idle.pop() ?? readers.connect(), idle];
    return [link, () => link.rollBack().then(() => spares.push(link))];
  }

  return {
    spelling,
    all: (sql, params) => reader.all(sql, params),
    transaction: (work) => writer.transaction(work),
    async snapshot(work) {
      const [link, release] = connectToRead();
      // On this thread, calls get a turn between the queries.
      const all: Reader["all"] = (sql, params) => nextTurn().then(() => link.all(sql, params));
      try {
        await link.run("BEGIN");
        return await work({ all });
      } finally {
        await release();
      }
    },
    async close() {
      await readers?.close();
      await reader.close();
      await writer.close();
    },
  };
}
