import type { Database } from "@tollway/store";

/** Of each kind of row that a stranger can add. Past it the oldest go. */
const MAX_ANONYMOUS = 20_000;
const MAX_PRUNED = 10_000;

const TABLES = [
  { table: "tollway_oauth_clients", key: "id", anonymous: "is_used = 0" },
  { table: "tollway_oauth_requests", key: "id", anonymous: "tenant IS NULL" },
  { table: "tollway_oauth_assertions", key: "id", anonymous: "TRUE" },
  { table: "tollway_connections", key: "id" },
  { table: "tollway_oauth_tokens", key: "hash" },
];

/** Deletes what has expired, and what strangers have added over the limit. */
export async function prune(database: Database): Promise<void> {
  for (const { table, key, anonymous } of TABLES) {
    const deleteWhere = (condition: string, params: number[]) =>
      database.transaction((transaction) =>
        transaction.run(
          `DELETE FROM ${table} WHERE ${key} IN (SELECT ${key} FROM ${table} WHERE ${condition})`,
          params,
        ),
      );
    await deleteWhere("expires_at <= ? LIMIT ?", [Date.now(), MAX_PRUNED]);
    if (anonymous) {
      await deleteWhere(`${anonymous} ORDER BY expires_at DESC LIMIT ? OFFSET ?`, [
        MAX_PRUNED,
        MAX_ANONYMOUS,
      ]);
    }
  }
}
