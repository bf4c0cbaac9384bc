import type { Spender } from "@tollway/accounts";
import { formatAmount } from "@tollway/base";
import type { Reader } from "@tollway/store";
import { Counters } from "./counters.ts";
import { resetTime } from "./windows.ts";

/** Each of the spender's budgets, with what is spent and held in its current window. */
export async function standingOf(reader: Reader, spender: Spender, nowMs = Date.now()) {
  if (spender.budgets.length === 0) return [];
  const counters = await Counters.load(reader, [spender], nowMs);
  const meters = await counters.open(reader, spender, nowMs);
  return meters.map(({ budget, counter }) => ({
    limit: formatAmount(budget.limitNanos),
    period: budget.period,
    per: budget.per,
    enforce: budget.enforce,
    spent: formatAmount(counter.spentNanos),
    held: formatAmount(counter.heldNanos),
    resetsAt: resetTime(counter),
  }));
}

export type Standing = Awaited<ReturnType<typeof standingOf>>;
