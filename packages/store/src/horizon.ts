// Rows get their `seq` in one order and may commit in another, so a cursor could step over one that is yet to appear.
import { setTimeout as sleep } from "node:timers/promises";
import { type Database, DATABASE_WAIT_MS, DatabaseError } from "./database.ts";

const LONGEST_PAUSE_MS = 100;

/**
 * The table's last `seq`, once no row can still appear before it. Whoever has a lower one was writing to the table
 * by the time it was read, so it is enough to see those writers out. They wait for nothing.
 */
export async function horizonOf(database: Database, table: string): Promise<number> {
  const [last] = await database.all<{ seq: bigint | null }>(`SELECT max(seq) AS seq FROM ${table}`);
  const { writers } = database.spelling;
  const writing = async () =>
    writers ? (await database.all<{ id: string }>(writers, [table])).map(({ id }) => id) : [];

  const giveUpAt = performance.now() + DATABASE_WAIT_MS;
  let awaited = await writing();
  for (let pauseMs = 2; awaited.length > 0; pauseMs = Math.min(2 * pauseMs, LONGEST_PAUSE_MS)) {
    if (performance.now() > giveUpAt)
      throw new DatabaseError(new Error(`A transaction that writes to ${table} has not ended`));
    await sleep(pauseMs);
    const still = await writing();
    awaited = awaited.filter((id) => still.includes(id));
  }
  return Number(last?.seq ?? 0);
}
