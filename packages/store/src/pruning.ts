// Deletes what is no longer needed. Every node does it, a little at a time, so that calls are written in between.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database, Value } from "./database.ts";

const ROWS_AT_ONCE = 500;

/** Deletes some rows in one short transaction. False if there were none. */
export type Pruner = (database: Database) => Promise<boolean>;

/** `isOld` should be a condition that an index answers. `key` lists the columns of the primary key. */
export function oldRows(table: string, key: string, isOld: string, params: () => Value[]): Pruner {
  const select = `SELECT ${key} FROM ${table} WHERE ${isOld}`;
  return async (database) => {
    // Most often there is nothing, and a read does not wait for SQLite's one writer.
    if ((await database.all(`${select} LIMIT 1`, params())).length === 0) return false;
    // Passing over rows that are in use, it can wait for neither a call nor another node's pruning.
    const some = `${select} LIMIT ${ROWS_AT_ONCE} ${database.spelling.skipLocked}`;
    const sql = `DELETE FROM ${table} WHERE (${key}) IN (${some})`;
    return (await database.transaction((transaction) => transaction.run(sql, params()))) > 0;
  };
}

/** Runs the pruners now and from time to time. Returns the way to stop it. */
export function startPruning(
  database: Database,
  pruners: Pruner[],
  { everyMs, onError }: { everyMs: number; onError: (error: unknown) => void },
): () => Promise<void> {
  let isStopped = false;
  let pruning: Promise<void> | undefined;

  // They take turns, so that neither a backlog nor a failure in one table keeps the rest waiting.
  async function prune(): Promise<void> {
    const queue = [...pruners];
    for (let pruner = queue.shift(); pruner; pruner = queue.shift()) {
      if (isStopped) return;
      if ((await pruner(database).catch(onError)) === true) queue.push(pruner);
      await nextTurn();
    }
  }
  function begin(): void {
    pruning ??= prune().finally(() => (pruning = undefined));
  }
  const timer = setInterval(begin, everyMs).unref();
  begin();

  return async () => {
    isStopped = true;
    clearInterval(timer);
    await pruning;
  };
}
