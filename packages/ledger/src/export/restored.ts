import type { Transaction } from "@tollway/store";

/**
 * What was waiting when a backup was taken has probably been sent since. In doubt, it is repeated only while
 * its destination would still recognise it, and after that waits for a person.
 */
export function doubtDeliveries(transaction: Transaction, takenAtMs: number | undefined): Promise<number> {
  return transaction.run(
    `UPDATE tollway_deliveries SET doubt_since = COALESCE(doubt_since, ?, created_at)
     WHERE status IN ('pending', 'failed')`,
    [takenAtMs ?? null],
  );
}
