// The most that can be charged, under limits of different periods at once.
import { type Budget, type Period, toLimits } from "@tollway/accounts";
import { formatAmount, parseAmount } from "@tollway/base";
import type { Bounds, TopologySpend } from "@tollway/client";
import type { Terms } from "./scope.ts";

export const PERIODS = ["hour", "day", "week", "month", "total"] as const;

/** Null for no limit. */
type Most = bigint | null;
type Limit = Pick<Budget, "period" | "limitNanos">;

const least = (...all: Most[]): Most =>
  all.reduce<Most>(
    (lowest, each) => (lowest === null || (each !== null && each < lowest) ? each : lowest),
    null,
  );

const times = (count: number, most: Most): Most => most && BigInt(count) * most;
const plus = (a: Most, b: Most): Most => (a === null || b === null ? null : a + b);

/** Hours and days fit whole into longer windows. A week can lie across two months, and 31 days across six weeks. */
function mostIn(period: Period, limits: Limit[]): Most {
  const [hour = null, day = null, week = null, month = null, total = null] = PERIODS.map((each) =>
    least(...limits.filter((limit) => limit.period === each).map(({ limitNanos }) => limitNanos)),
  );
  const inDays = (days: number) =>
    days === 0 ? 0n : least(times(24 * days, hour), times(days, day), week, month);
  // By the days that come before the first turn of the month, or of the week.
  const atWorst = (mostWith: (days: number) => Most) =>
    [0, 1, 2, 3, 4, 5, 6].map(mostWith).reduce((a, b) => (a === null || b === null ? null : a > b ? a : b));
  const inLongMonth = (first: number) => {
    const rest = 31 - first;
    return plus(plus(inDays(first), times(Math.floor(rest / 7), inDays(7))), inDays(rest % 7));
  };
  const most = {
    hour: least(hour, inDays(1)),
    day: inDays(1),
    week: least(
      week,
      atWorst((first) => plus(inDays(first), inDays(7 - first))),
    ),
    month: least(month, atWorst(inLongMonth)),
    total: inDays(1) === 0n ? 0n : null,
  };
  return least(most[period], total);
}

function boundsOf(mostOf: (period: Period) => Most): Bounds {
  const shown = (most: Most) => (most === null ? null : formatAmount(most));
  return Object.fromEntries(PERIODS.map((period) => [period, shown(mostOf(period))])) as Bounds;
}

export function spendOf(terms: Terms, credit: string | null = null): TopologySpend {
  const { budgets, funds } = toLimits(terms);
  const { period, includedNanos, overageNanos } = funds;
  const paid = overageNanos === null ? [] : [{ period, limitNanos: includedNanos + overageNanos }];
  const enforced = budgets.filter(({ enforce }) => enforce);
  const ofTenant = enforced.filter(({ per }) => per === "tenant");
  // Credit adds to the funds, and to no budget.
  const under = (caps: Limit[]) =>
    boundsOf((each) =>
      least(mostIn(each, caps), plus(mostIn(each, [...caps, ...paid]), parseAmount(credit ?? "0"))),
    );
  return {
    plan: terms.plan,
    included: formatAmount(includedNanos),
    overage: overageNanos === null ? "unlimited" : formatAmount(overageNanos),
    period,
    credit,
    budgets: terms.budgets ?? [],
    perTenant: under(ofTenant),
    perUser: under(enforced),
    withAnyCredit: boundsOf((each) => mostIn(each, ofTenant)),
  };
}
