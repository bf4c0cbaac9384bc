import { formatAmount } from "@tollway/base";
import type { Entry } from "../entries.ts";

/** The columns that add up. The entries have each under the same name, except `calls`. */
// prettier-ignore
export const MEASURES = [
  "calls", "input", "cache_read", "cache_write", "output", "reasoning",
  "cost", "charge", "absorbed", "paid_included", "paid_credit", "paid_overage",
] as const;

export type Sums = Record<(typeof MEASURES)[number], bigint>;

export const noSums = () => Object.fromEntries(MEASURES.map((measure) => [measure, 0n])) as Sums;

export const sumsOf = (entry: Entry): Sums => ({
  calls: entry.description.kind === "refund" ? 0n : 1n,
  input: BigInt(entry.outcome.usage.input),
  cache_read: BigInt(entry.outcome.usage.cacheRead),
  cache_write: BigInt(entry.outcome.usage.cacheWrite),
  output: BigInt(entry.outcome.usage.output),
  reasoning: BigInt(entry.outcome.usage.reasoning),
  cost: entry.costNanos,
  charge: entry.chargeNanos,
  absorbed: entry.absorbedNanos,
  paid_included: entry.paidFrom.included,
  paid_credit: entry.paidFrom.credit,
  paid_overage: entry.paidFrom.overage,
});

export function addSums(total: Sums, more: Sums): void {
  for (const measure of MEASURES) total[measure] += more[measure];
}

export const showToTenant = (sums: Sums) => ({
  calls: Number(sums.calls),
  usage: {
    input: Number(sums.input),
    cacheRead: Number(sums.cache_read),
    cacheWrite: Number(sums.cache_write),
    output: Number(sums.output),
    reasoning: Number(sums.reasoning),
  },
  charge: formatAmount(sums.charge),
  paidFrom: {
    included: formatAmount(sums.paid_included),
    credit: formatAmount(sums.paid_credit),
    overage: formatAmount(sums.paid_overage),
  },
});

export const showToOperator = (sums: Sums) => ({
  ...showToTenant(sums),
  cost: formatAmount(sums.cost),
  margin: formatAmount(sums.charge - sums.cost),
  absorbed: formatAmount(sums.absorbed),
});
