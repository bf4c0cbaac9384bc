import { accountPruners } from "@tollway/accounts";
import { type Log, messageOf } from "@tollway/base";
import { counterPruners, exportPruners } from "@tollway/ledger";
import { pruneRuns } from "@tollway/runs";
import { oldRows, startPruning } from "@tollway/store";
import type { Records } from "./rooms.ts";

const LONGEST_INTERVAL_MS = 60_000;

/** Returns the way to stop it. */
export function keepPruning({ database, runs, memories }: Records, log: Log): () => Promise<void> {
  const pruners = [
    () => pruneRuns(runs),
    () => memories.prune(),
    ...accountPruners,
    ...counterPruners,
    ...exportPruners,
    oldRows("tollway_sessions", "hash", "expires_at <= ?", () => [Date.now()]),
  ];
  return startPruning(database, pruners, {
    everyMs: Math.min(LONGEST_INTERVAL_MS, runs.config.retention, memories.retentionMs),
    onError: (error) => log.warn({ cause: messageOf(error) }, "Old rows were not pruned"),
  });
}
