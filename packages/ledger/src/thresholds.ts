import type { Balances, Limit, Meter } from "./balances.ts";
import type { Entry } from "./entries.ts";
import type { Grant } from "./grants.ts";
import type { Crossing } from "./news.ts";
import { resetTime } from "./windows.ts";

const LEVELS = [50, 80, 100];

type Balance = Omit<Crossing, "level">;

function ofMeter({ spender }: Balances, balance: Crossing["balance"], { budget, counter }: Meter): Balance {
  const { per, period, limitNanos } = budget;
  return {
    // With the limit, so that a tenant who upgrades is warned again.
    key: `${counter.owner}\n${counter.startMs}\n${counter.endMs}\n${limitNanos}`,
    tenant: spender.tenant,
    balance,
    per,
    subject: per === "tenant" ? null : per === "user" ? spender.user : (budget.subject ?? spender.credential),
    period,
    limitNanos,
    spentNanos: counter.spentNanos,
    resetsAt: resetTime(counter),
  };
}

const ofGrant = ({ tenant, id, amount, spent }: Grant): Balance => ({
  key: `${tenant}\ncredit\n${id}`,
  tenant,
  balance: "credit",
  per: "tenant",
  subject: id,
  period: "total",
  limitNanos: amount,
  spentNanos: spent,
  resetsAt: null,
});

const at = (balance: Balance, level: number): Crossing => ({
  ...balance,
  key: `${balance.key}\n${level}`,
  level,
});

function levelsPassed(limitNanos: bigint, spentNanos: bigint, addedNanos: bigint): number[] {
  const hasReached = (nanos: bigint, level: number) => nanos * 100n >= limitNanos * BigInt(level);
  return LEVELS.filter(
    (level) => hasReached(spentNanos, level) && !hasReached(spentNanos - addedNanos, level),
  );
}

/** The levels that an entry took its balances past. Call it once the entry has been counted. */
export function crossingsBy({ chargeNanos, paidFrom }: Entry, balances: Balances): Crossing[] {
  const onMeter = (balance: Crossing["balance"], meter: Meter | undefined, addedNanos: bigint) =>
    meter
      ? levelsPassed(meter.budget.limitNanos, meter.counter.spentNanos, addedNanos).map((level) =>
          at(ofMeter(balances, balance, meter), level),
        )
      : [];
  const onGrant = (grant: Grant) => {
    const drawn = paidFrom.grants?.find(({ id }) => id === grant.id)?.nanos ?? 0n;
    return levelsPassed(grant.amount, grant.spent, drawn).map((level) => at(ofGrant(grant), level));
  };
  return [
    ...balances.meters.flatMap((meter) => onMeter("budget", meter, chargeNanos)),
    ...onMeter("included", balances.included, paidFrom.included),
    ...balances.grants.flatMap(onGrant),
    ...onMeter("overage", balances.overage, paidFrom.overage),
  ];
}

/** A limit is seldom spent to the last billionth, so a refusal is what shows that it has been reached. */
export function crossingsByRefusal({ budget, counter }: Limit, balances: Balances): Crossing[] {
  const { included, overage, grants } = balances;
  const refusing = budget
    ? [ofMeter(balances, "budget", { budget, counter })]
    : [
        included && ofMeter(balances, "included", included),
        ...grants.map(ofGrant),
        overage && ofMeter(balances, "overage", overage),
      ];
  // One large request can be refused by a balance that is far from used up.
  return refusing.flatMap((balance) =>
    balance && balance.spentNanos * 100n >= balance.limitNanos * BigInt(LEVELS.at(-2) ?? 0)
      ? at(balance, 100)
      : [],
  );
}
