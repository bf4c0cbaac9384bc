// The two ways in which runs and memories go: with age, and by erasure.
import type { Eraser } from "@tollway/accounts";
import type { Transaction, Value } from "@tollway/store";
import type { Runs } from "./runs.ts";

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
export async function pruneRuns({ database, config }: Runs): Promise<boolean> {
  const old = "SELECT seq FROM tollway_runs WHERE ended_at <= ? ORDER BY ended_at LIMIT ?";
  const params = [Date.now() - config.retention, RUNS_AT_ONCE];
  if ((await database.all(old, params)).length === 0) return false;
  await database.transaction((transaction) => deleteRuns(transaction, `seq IN (${old})`, params));
  return true;
}
