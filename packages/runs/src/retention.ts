// The two ways in which runs and memories go: with age, and by erasure.
import { setImmediate as nextTurn } from "node:timers/promises";
import type { Eraser } from "@tollway/accounts";
import { type Log, messageOf } from "@tollway/base";
import type { Transaction, Value } from "@tollway/store";
import type { Memories } from "./memories/memories.ts";
import type { Runs } from "./runs.ts";

const LONGEST_INTERVAL_MS = 600_000;
/** Few, since each can have megabytes of events and SQLite deletes on the thread of the calls. */
const RUNS_AT_ONCE = 10;

/** The run's row goes first: its lock waits for an event that is being written, and stops any more. */
async function deleteRuns(transaction: Transaction, where: string, params: Value[]): Promise<number> {
  const sql = `DELETE FROM tollway_runs WHERE ${where} RETURNING credential`;
  const credentials = (await transaction.all<{ credential: string }>(sql, params)).map(
    (row) => row.credential,
  );
  for (const table of ["tollway_run_events", "tollway_run_goals"]) {
    await transaction.run(`DELETE FROM ${table} WHERE credential = ANY(?)`, [credentials]);
  }
  return credentials.length;
}

export const eraseRuns: Eraser = async (transaction, tenant, user) => {
  const [whose, params] =
    user === null ? ["tenant = ?", [tenant]] : ["tenant = ? AND user_id = ?", [tenant, user]];
  await deleteRuns(transaction, whose, params);
  await transaction.run(`DELETE FROM tollway_memories WHERE ${whose}`, params);
};

/** Returns false if there was nothing to delete. */
async function pruneRuns({ database, config }: Runs): Promise<boolean> {
  const old = "SELECT seq FROM tollway_runs WHERE ended_at <= ? ORDER BY ended_at LIMIT ?";
  const params = [Date.now() - config.retention, RUNS_AT_ONCE];
  if ((await database.all(old, params)).length === 0) return false;
  await database.transaction((transaction) => deleteRuns(transaction, `seq IN (${old})`, params));
  return true;
}

/** Prunes now and from time to time. Returns the way to stop it. */
export function startPruning(runs: Runs, memories: Memories, log: Log): () => Promise<void> {
  let isStopped = false;
  let pruning: Promise<void> | undefined;

  async function prune(): Promise<void> {
    const pruneSome = async () => !isStopped && ((await pruneRuns(runs)) || (await memories.prune()));
    while (await pruneSome()) await nextTurn();
  }
  function begin(): void {
    pruning ??= prune()
      .catch((error: unknown) =>
        log.warn({ cause: messageOf(error) }, "Old runs and memories were not pruned"),
      )
      .finally(() => (pruning = undefined));
  }
  const timer = setInterval(
    begin,
    Math.min(LONGEST_INTERVAL_MS, runs.config.retention, memories.retentionMs),
  ).unref();
  begin();

  return async () => {
    isStopped = true;
    clearInterval(timer);
    await pruning;
  };
}
