import { formatAmount, parseAmount } from "@tollway/base";
import type { Attempt } from "./attempt.ts";

export interface Score {
  passed: number;
  /** The attempts that passed or failed. */
  scored: number;
  /** The totals of those attempts, failed ones too, divided by the number that passed. Null if none did. */
  perSolved: { steps: number; timeMs: number; charge: string } | null;
}

export interface ModelScore extends Score {
  model: string;
  cases: (Score & { case: string })[];
}

function scoreOf(attempts: Attempt[]): Score {
  const scored = attempts.filter(({ outcome }) => outcome !== "broken");
  const passed = scored.filter(({ outcome }) => outcome === "passed").length;
  if (passed === 0) return { passed, scored: scored.length, perSolved: null };
  const share = (field: "steps" | "timeMs") => scored.reduce((sum, each) => sum + each[field], 0) / passed;
  const chargeNanos = scored.reduce((sum, { charge }) => sum + parseAmount(charge), 0n);
  const charge = formatAmount((chargeNanos + BigInt(passed) / 2n) / BigInt(passed));
  return {
    passed,
    scored: scored.length,
    perSolved: { steps: share("steps"), timeMs: Math.round(share("timeMs")), charge },
  };
}

export function groupBy<Item>(items: Item[], keyOf: (item: Item) => string): [string, Item[]][] {
  const groups = new Map(items.map((item): [string, Item[]] => [keyOf(item), []]));
  for (const item of items) groups.get(keyOf(item))?.push(item);
  return [...groups];
}

export const scoresOf = (attempts: Attempt[]): ModelScore[] =>
  groupBy(attempts, ({ model }) => model).map(([model, own]) => ({
    model,
    ...scoreOf(own),
    cases: groupBy(own, (each) => each.case).map(([name, tries]) => ({ case: name, ...scoreOf(tries) })),
  }));
