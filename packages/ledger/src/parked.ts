// A parked hold belongs to no node, so no node's death interrupts it.
import type { Budget } from "@tollway/accounts";
import type { Database, Reader } from "@tollway/store";
import type { Attachment } from "./calls.ts";
import { toPayer, toPrice } from "./entries.ts";
import type { Terms } from "./hold.ts";
import { type HoldRow, PARKED } from "./holds.ts";

interface Stored extends Pick<Terms, "description" | "inputTokens" | "outputCap" | "choices"> {
  budgets: (Omit<Budget, "limitNanos"> & { limitNanos: string })[];
  periodAnchorMs: number | null;
  note: unknown;
}

export function park(database: Database, terms: Terms, note: unknown, attachment: Attachment | undefined) {
  const { id, spender, description, inputTokens, outputCap, choices } = terms;
  const budgets = spender.budgets.map((budget) => ({ ...budget, limitNanos: String(budget.limitNanos) }));
  const { periodAnchorMs } = spender;
  const stored: Stored = { description, inputTokens, outputCap, choices, budgets, periodAnchorMs, note };
  return database.transaction(async (transaction) => {
    const sql = "UPDATE tollway_holds SET node = ?, call = ? WHERE id = ?";
    if ((await transaction.run(sql, [PARKED, JSON.stringify(stored), id])) === 0) {
      throw new Error(`The hold ${id} was settled by another node`);
    }
    if (attachment) await transaction.insert(attachment.table, attachment.rows);
  });
}

export async function findParked(reader: Reader, id?: string): Promise<{ terms: Terms; note: unknown }[]> {
  const rows = await reader.all<HoldRow>(
    `SELECT * FROM tollway_holds WHERE node = ? ${id === undefined ? "" : "AND id = ?"}`,
    id === undefined ? [PARKED] : [PARKED, id],
  );
  return rows.map((row) => {
    const { note, periodAnchorMs, budgets: stored, ...call }: Stored = JSON.parse(row.call);
    const budgets = stored.map((budget) => ({ ...budget, limitNanos: BigInt(budget.limitNanos) }));
    const spender = { ...toPayer(row), budgets, periodAnchorMs };
    const price = toPrice(call.description);
    return {
      note,
      terms: { ...call, id: row.id, spender, price, nanos: row.amount, atMs: Number(row.started_at) },
    };
  });
}
