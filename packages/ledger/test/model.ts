// The ledger with no counters, batches or database: lists of calls and grants, summed afresh for every question.

// Calendar windows, told apart by the start of an ISO date.
export const WINDOW_PREFIX = { hour: 13, day: 10, month: 7, total: 0 };
const windowOf = (period, atMs) => new Date(atMs).toISOString().slice(0, WINDOW_PREFIX[period]);

const sum = (items, valueOf) => items.reduce((total, item) => total + valueOf(item), 0);

export class Model {
  calls = [];
  grants = [];

  totals(caller, { per, period }, atMs) {
    const subject = { tenant: "tenant", user: "user", key: "credential" }[per];
    const counted = this.calls.filter(
      (call) =>
        call.caller.tenant === caller.tenant &&
        call.caller[subject] === caller[subject] &&
        windowOf(period, call.atMs) === windowOf(period, atMs),
    );
    const paidBy = (fund) => sum(counted, ({ paid }) => paid.get(fund) ?? 0);
    const spent = sum(counted, ({ paid }) => sum([...paid.values()], Number));
    return { spent, held: sum(counted, ({ held }) => held), paidBy };
  }

  liveGrants({ tenant }, atMs) {
    const live = this.grants.filter(
      (grant) => grant.tenant === tenant && !grant.isVoid && grant.expiresAtMs > atMs,
    );
    return live.toSorted((a, b) => a.expiresAtMs - b.expiresAtMs);
  }

  /** `[fund, left]` in the order of paying. */
  funds(caller, atMs, grants = this.liveGrants(caller, atMs)) {
    const { period, includedNanos, overageNanos } = caller.funds;
    const inPeriod = this.totals(caller, { per: "tenant", period }, atMs);
    const ever = this.totals(caller, { per: "tenant", period: "total" }, atMs);
    return [
      ["included", Math.max(0, Number(includedNanos) - inPeriod.paidBy("included"))],
      ...grants.map((grant) => [grant, grant.amount - ever.paidBy(grant)]),
      ["overage", Math.max(0, Number(overageNanos ?? Infinity) - inPeriod.paidBy("overage"))],
    ];
  }

  room(caller, atMs, grants) {
    const rooms = caller.budgets
      .filter(({ enforce }) => enforce)
      .map((each) => {
        const { spent, held } = this.totals(caller, each, atMs);
        return { left: Number(each.limitNanos) - spent, held };
      });
    const { held } = this.totals(caller, { per: "tenant", period: "total" }, atMs);
    rooms.push({ left: sum(this.funds(caller, atMs, grants), ([, left]) => left), held });
    const least = (valueOf) => Math.max(0, Math.min(...rooms.map(valueOf)));
    return { left: least(({ left }) => left), free: least(({ left, held }) => left - held) };
  }

  admit(caller, input, cap, atMs) {
    const { left, free } = this.room(caller, atMs);
    while (cap >= 16 && input + 2 * cap > left) cap--;
    if (cap < 16) return { answer: 402 };
    if (input + 2 * cap > free) return { answer: 429 };
    const grants = this.funds(caller, atMs)
      .slice(1, -1)
      .flatMap(([grant, left]) => (left > 0 ? grant : []));
    const call = { caller, atMs, held: input + 2 * cap, paid: new Map(), grants };
    this.calls.push(call);
    return { answer: cap, call };
  }

  /** What has been added to the funds since the hold can pay too. */
  settle(call, due, nowMs, fundsNow) {
    const { atMs } = call;
    const caller = { ...call.caller, funds: greaterOf(call.caller.funds, fundsNow) };
    const live = this.liveGrants(caller, nowMs);
    const usable = this.grants.filter((grant) => call.grants.includes(grant) || live.includes(grant));
    const grants = usable.toSorted((a, b) => a.expiresAtMs - b.expiresAtMs);
    const allowed = Math.min(due, call.held + this.room(caller, atMs, grants).free);
    let rest = allowed;
    for (const [fund, left] of this.funds(caller, atMs, grants)) {
      call.paid.set(fund, Math.min(rest, left));
      rest -= call.paid.get(fund);
    }
    call.held = 0;
    return { ...asEntry(call.paid), absorbedNanos: BigInt(due - allowed + rest) };
  }

  /** Undefined if there is nothing left to refund. */
  refund(call, most) {
    const given = new Map();
    for (const [fund, paid] of [...call.paid].toReversed()) {
      const back = Math.min(most, paid);
      given.set(fund, -back);
      call.paid.set(fund, paid - back);
      most -= back;
    }
    return asEntry(given).chargeNanos === 0n ? undefined : asEntry(given);
  }
}

function asEntry(paid) {
  const chargeNanos = BigInt(sum([...paid.values()], Number));
  const [included, overage] = [BigInt(paid.get("included")), BigInt(paid.get("overage"))];
  return { chargeNanos, paidFrom: { included, credit: chargeNanos - included - overage, overage } };
}

function greaterOf(was, is) {
  if (is?.period !== was.period) return was;
  const greater = (field) => Math.max(Number(was[field] ?? Infinity), Number(is[field] ?? Infinity));
  // Funds that were all overage stay so: nothing of theirs can run short.
  if (was.overageNanos === null && was.includedNanos === 0n) return was;
  return {
    period: was.period,
    includedNanos: greater("includedNanos"),
    overageNanos: greater("overageNanos"),
  };
}
