import { hasNoLease, type Reader, type Table, type Value } from "@tollway/store";
import type { Payer } from "./calls.ts";
import { type Description, type Entry, type PayerRow, toPayer, toPrice } from "./entries.ts";
import { NO_USAGE } from "./usage.ts";

/** Stands in a hold's row for its node, once it has none. */
export const PARKED = "parked";

export interface HoldRow extends PayerRow {
  id: string;
  amount: bigint;
  started_at: bigint;
  call: string;
}

export const holdsTable: Table = {
  name: "tollway_holds",
  columns: ["id", "node", "tenant", "user_id", "credential", "amount", "started_at", "call"],
};

/** A hold carries all that another node needs to write its entry. */
export function toHoldRow(
  hold: { id: string; payer: Payer; description: Description; likelyInputTokens: number },
  node: string,
  nanos: bigint,
  atMs: number,
): Value[] {
  const { tenant, user, credential } = hold.payer;
  const call = JSON.stringify({ description: hold.description, input: hold.likelyInputTokens });
  return [hold.id, node, tenant, user, credential, nanos, atMs, call];
}

/** The entries for calls whose node died. */
export async function findInterrupted(reader: Reader, ownNode: string, nowMs: number): Promise<Entry[]> {
  const rows = await reader.all<HoldRow>(
    `SELECT * FROM tollway_holds WHERE node NOT IN (?, ?) AND ${hasNoLease("node")} ORDER BY id LIMIT 1000`,
    [ownNode, PARKED],
  );
  return rows.map((row) => {
    const { description, input }: { description: Description; input: number } = JSON.parse(row.call);
    const usage = { ...NO_USAGE, input };
    return {
      id: row.id,
      payer: toPayer(row),
      description,
      outcome: { status: "interrupted", estimated: true, usage },
      costNanos: toPrice(description).costRates.priceOf(usage),
      chargeNanos: 0n,
      absorbedNanos: 0n,
      startedAtMs: Number(row.started_at),
      endedAtMs: nowMs,
    };
  });
}
