// Random histories, played against the real ledger and against a model that has no counters, batches or
// database: a list of calls, summed afresh for every question.
import { formatAmount } from "@tollway/base";
import fc from "fast-check";
import { expect, test } from "vitest";
import { budget, callerWith, demand, startNode, used } from "./fixture.ts";

const HOUR_MS = 3_600_000;

// Calendar windows, told apart by the start of an ISO date.
const WINDOW_PREFIX = { hour: 13, day: 10, month: 7, total: 0 };
const windowOf = (period, atMs) => new Date(atMs).toISOString().slice(0, WINDOW_PREFIX[period]);

class Model {
  calls = [];

  totals(caller, { per, period }, atMs) {
    const subject = { tenant: "tenant", user: "user", key: "credential" }[per];
    const counted = this.calls.filter(
      (call) =>
        call.caller.tenant === caller.tenant &&
        call.caller[subject] === caller[subject] &&
        windowOf(period, call.atMs) === windowOf(period, atMs),
    );
    const sum = (field) => counted.reduce((total, call) => total + call[field], 0);
    return { spent: sum("spent"), held: sum("held") };
  }

  room(caller, atMs) {
    const rooms = caller.budgets
      .filter(({ enforce }) => enforce)
      .map((each) => {
        const { spent, held } = this.totals(caller, each, atMs);
        return { left: Number(each.limitNanos) - spent, free: Number(each.limitNanos) - spent - held };
      });
    const least = (field) => Math.max(0, Math.min(...rooms.map((room) => room[field])));
    return { left: least("left"), free: least("free") };
  }

  admit(caller, input, cap, atMs) {
    const { left, free } = this.room(caller, atMs);
    while (cap >= 16 && input + 2 * cap > left) cap--;
    if (cap < 16) return { answer: "budget_exhausted" };
    if (input + 2 * cap > free) return { answer: "budget_busy" };
    const call = { caller, atMs, held: input + 2 * cap, spent: 0 };
    this.calls.push(call);
    return { answer: cap, call };
  }

  settle(call, due) {
    call.spent = Math.min(due, call.held + this.room(call.caller, call.atMs).free);
    call.held = 0;
    return { chargeNanos: BigInt(call.spent), absorbedNanos: BigInt(due - call.spent) };
  }
}

const upTo = (max, min = 0) => fc.integer({ min, max });
const budgets = fc.array(
  fc.record({
    limit: upTo(1500),
    per: fc.constantFrom("tenant", "user", "key"),
    period: fc.constantFrom(...Object.keys(WINDOW_PREFIX)),
    enforce: fc.constantFrom(true, true, true, false),
  }),
  { maxLength: 3 },
);
const ask = fc.record({
  tenant: upTo(1),
  user: fc.constantFrom(null, "a", "b"),
  credential: fc.constantFrom("k1", "k2"),
  input: upTo(150),
  cap: upTo(150, 16),
});
const ending = fc.record({ which: fc.nat(), input: upTo(250), output: upTo(150), isReleased: fc.boolean() });

// What is in one step reaches the ledger together, and so shares a batch.
const step = fc.record({
  endings: fc.array(ending, { maxLength: 4 }),
  asks: fc.array(ask, { maxLength: 4 }),
  hoursLater: fc.constantFrom(0, 0, 0, 0, 1, 24, 24 * 40),
  newPlan: fc.option(fc.record({ tenant: upTo(1), budgets }), { freq: 2 }),
  losesReply: fc.constantFrom(false, false, false, true),
});

test("the ledger agrees with a simple model, whatever the history", async () => {
  let nowMs;
  let loseNextReply = false;
  const wrap = (database) => ({
    ...database,
    async transaction(work) {
      const result = await database.transaction(work);
      if (!loseNextReply || !result.answers) return result;
      loseNextReply = false;
      throw new Error("The commit's reply was lost");
    },
  });
  const node = await startNode({ holdWaitMs: 0, now: () => nowMs, wrap });
  const seen = new Set();
  let run = 0;

  async function play(steps) {
    run++;
    nowMs = Date.parse("2027-01-31T22:30Z");
    const model = new Model();
    const plans = [[budget(600)], [budget(400, { per: "user", period: "day" })]];
    const open = [];

    for (const { endings, asks, hoursLater, newPlan, losesReply } of steps) {
      nowMs += hoursLater * HOUR_MS;
      if (newPlan)
        plans[newPlan.tenant] = newPlan.budgets.map(({ limit, ...fields }) => budget(limit, fields));
      loseNextReply = losesReply;

      const checks = endings.slice(0, open.length).map(async ({ which, input, output, isReleased }) => {
        const [{ hold, call }] = open.splice(which % open.length, 1);
        const expected = model.settle(call, isReleased ? 0 : input + 2 * output);
        if (expected.absorbedNanos > 0n) seen.add("absorbed");
        if (isReleased) return hold.release();
        expect(await hold.settle(used(input, output))).toMatchObject(expected);
      });
      // A call that is told to wait holds up later ones in its batch, so only the last may be one.
      const callers = [];
      for (const { tenant, input, cap, ...who } of asks) {
        const caller = callerWith(plans[tenant], { ...who, tenant: `${run}-${tenant}` });
        const { answer, call } = model.admit(caller, input, cap, nowMs);
        seen.add(call ? (answer < cap ? "lowered" : "whole") : answer);
        callers.push(caller);
        const admitted = node.admit(caller, demand(input, cap)).catch((error) => error);
        checks.push(
          admitted.then((hold) => {
            expect(hold.code ?? hold.outputCap).toBe(answer);
            if (call) open.push({ hold, call });
          }),
        );
        if (answer === "budget_busy") break;
      }
      await Promise.all(checks);

      for (const caller of callers) {
        const expected = caller.budgets.map((each) => {
          const { spent, held } = model.totals(caller, each, nowMs);
          return { spent: formatAmount(BigInt(spent)), held: formatAmount(BigInt(held)) };
        });
        expect(await node.standing(caller)).toMatchObject(expected);
      }
    }
    await Promise.all(open.map(({ hold }) => hold.settle(used(0, 0))));
  }

  await fc.assert(fc.asyncProperty(fc.array(step, { maxLength: 30, size: "max" }), play), {
    seed: 4100,
    numRuns: 60,
  });
  await node.expectSound();
  expect(seen).toEqual(new Set(["whole", "lowered", "budget_busy", "budget_exhausted", "absorbed"]));
});
