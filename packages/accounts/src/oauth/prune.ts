import type { Database } from "@tollway/store";

/** Of each kind of row that a stranger can add. Past it the oldest go. */
const MAX_ANONYMOUS = 20_000;
const MAX_PRUNED = 10_000;

const ANONYMOUS = {
  tollway_oauth_clients: "is_used = 0",
  tollway_oauth_requests: "tenant IS NULL",
  tollway_oauth_assertions: "TRUE",
};

/** Deletes what strangers have added over the limit. */
export async function prune(database: Database): Promise<void> {
  for (const [table, isAnonymous] of Object.entries(ANONYMOUS)) {
    await database.transaction((transaction) =>
      transaction.run(
        `DELETE FROM ${table} WHERE id IN
         (SELECT id FROM ${table} WHERE ${isAnonymous} ORDER BY expires_at DESC LIMIT ? OFFSET ?)`,
        [MAX_PRUNED, MAX_ANONYMOUS],
      ),
    );
  }
}
