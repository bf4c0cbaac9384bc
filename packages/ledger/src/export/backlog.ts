import type { Database } from "@tollway/store";

export interface Backlog {
  destination: string;
  pending: number;
  failed: number;
  /** The age of the oldest that is pending. */
  lagMs: number;
}

/** One for each of `destinations`, and for any other that still has deliveries. */
export async function readBacklogs(database: Database, destinations: string[]): Promise<Backlog[]> {
  const rows = await database.all<{ destination: string; status: string; count: bigint; oldest: bigint }>(
    `SELECT destination, status, count(*) AS count, min(created_at) AS oldest FROM tollway_deliveries
     WHERE status IN ('pending', 'failed') GROUP BY destination, status`,
  );
  return [...new Set([...destinations, ...rows.map((row) => row.destination)])].map((destination) => {
    const find = (status: string) =>
      rows.find((row) => row.destination === destination && row.status === status);
    const pending = find("pending");
    return {
      destination,
      pending: Number(pending?.count ?? 0),
      failed: Number(find("failed")?.count ?? 0),
      lagMs: pending ? Math.max(0, Date.now() - Number(pending.oldest)) : 0,
    };
  });
}
