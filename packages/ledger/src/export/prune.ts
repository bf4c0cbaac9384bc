import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database } from "@tollway/store";
import { DAY_MS } from "./destination.ts";

/** For crossings too, since a call can settle into a period that has ended. */
export const DELIVERY_RETENTION_MS = 7 * DAY_MS;
const ROWS_AT_ONCE = 500;

const PRUNED = [
  // Dismissed overage is the record that a call was never billed, which a later refund of it needs.
  {
    table: "tollway_deliveries",
    key: "seq",
    isOld: "ended_at < ? AND (status <> 'dismissed' OR event <> 'overage')",
  },
  { table: "tollway_crossings", key: "digest", isOld: "ends_at < ?" },
];

/** A little at a time, so that calls are written in between. */
export async function prune(database: Database, signal: AbortSignal): Promise<void> {
  for (const { table, key, isOld } of PRUNED) {
    const beforeMs = Date.now() - DELIVERY_RETENTION_MS;
    let deleted = ROWS_AT_ONCE;
    while (deleted === ROWS_AT_ONCE && !signal.aborted) {
      // The condition is repeated for a row that is sent again while this waits for it.
      deleted = await database.transaction((transaction) =>
        transaction.run(
          `DELETE FROM ${table} WHERE ${isOld} AND ${key} IN (SELECT ${key} FROM ${table} WHERE ${isOld} LIMIT ?)`,
          [beforeMs, beforeMs, ROWS_AT_ONCE],
        ),
      );
      await nextTurn();
    }
  }
}
