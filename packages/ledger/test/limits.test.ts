import { describe, expect, test, vi } from "vitest";
import { Rates } from "../src/index.ts";
import { budget, CALL, callerWith, demand, startNode, used, watch } from "./fixture.ts";

/** Resolves after the writer has decided everything that was asked before it. */
const afterABatch = async (node) =>
  (await node.admit(callerWith([], { tenant: "bystander" }), demand(0, 0))).release();

describe("the four rules", () => {
  test("a hold that fits goes at once, uncounted", async () => {
    const node = await startNode();
    const caller = callerWith([budget(300)]);
    const countInput = vi.fn();
    const hold = await node.admit(caller, demand(100, 100, { countInput }));
    expect(hold.outputCap).toBe(100);
    expect(countInput).not.toHaveBeenCalled();
    expect(await node.standing(caller)).toMatchObject([{ spent: "0", held: "0.0000003" }]);
    await hold.settle(used(10, 20));
    expect(await node.standing(caller)).toMatchObject([{ spent: "0.00000005", held: "0" }]);
  });

  test("one that does not fit has its input counted", async () => {
    const node = await startNode();
    const hold = await node.admit(
      callerWith([budget(300)]),
      demand(5000, 100, { countInput: async () => 100 }),
    );
    expect(hold.outputCap).toBe(100);
  });

  test("a call with no cap gets what half the free money buys, while that is ample", async () => {
    const node = await startNode();
    const caller = callerWith([budget(40_000)]);
    const uncapped = demand(0, 100_000, { namesCap: false });
    expect((await node.admit(caller, uncapped)).outputCap).toBe(10_000);
    expect((await node.admit(caller, uncapped)).outputCap).toBe(5000);
    const third = watch(node.admit(caller, uncapped));
    await afterABatch(node);
    expect(third.state).toBe("waiting");
  });

  test("a call that could fit later waits, and keeps its whole cap", async () => {
    const node = await startNode();
    const caller = callerWith([budget(300)]);
    const first = await node.admit(caller, demand(0, 100));
    const second = watch(node.admit(caller, demand(0, 100)));
    await afterABatch(node);
    expect(second.state).toBe("waiting");
    await first.settle(used(0, 10));
    expect((await second.promise).outputCap).toBe(100);
  });

  test("a wait ends in budget_busy", async () => {
    const node = await startNode({ holdWaitMs: 20 });
    const caller = callerWith([budget(300)]);
    await node.admit(caller, demand(0, 100));
    await expect(node.admit(caller, demand(0, 100))).rejects.toMatchObject({
      code: "budget_busy",
      status: 429,
    });
  });

  test("the cap is lowered to what is left, for all choices together", async () => {
    const node = await startNode();
    expect((await node.admit(callerWith([budget(301)]), demand(100, 1000, { choices: 2 }))).outputCap).toBe(
      50,
    );
  });

  test.each([
    [131, 1000, 16, "budget_exhausted"],
    [132, 1000, 16, 16],
    [110, 5, 16, 5],
    [200, 1000, 51, "budget_exhausted"],
    [99, 0, 0, "budget_exhausted"],
  ])("with %i left, a cap of %i and a minimum of %i: %s", async (left, cap, minOutput, expected) => {
    const node = await startNode();
    const result = await node
      .admit(callerWith([budget(left)]), demand(100, cap, { minOutput }))
      .catch((error) => error);
    expect(result.code ?? result.outputCap).toBe(expected);
  });

  test("a refusal says which budget, and when it resets, without counting in vain", async () => {
    const node = await startNode({ now: () => Date.parse("2027-03-10T12:00Z") });
    const caller = callerWith([budget(1e9), budget(10, { per: "user", period: "day" })]);
    const countInput = vi.fn();
    await expect(node.admit(caller, demand(100, 100, { countInput }))).rejects.toThrow(
      /user's daily budget of \$0.00000001 .* resets at 2027-03-11T00:00:00.000Z/,
    );
    expect(countInput).not.toHaveBeenCalled();
  });

  test("a key that was revoked while its request arrived holds nothing", async () => {
    const node = await startNode();
    const revoked = callerWith([], { refresh: () => Promise.reject(new Error("The key was revoked")) });
    await expect(node.admit(revoked, demand(1, 1))).rejects.toThrow(/revoked/);
  });

  test("a free call passes a spent budget, and a budget that is not enforced only counts", async () => {
    const node = await startNode();
    const watched = callerWith([budget(1, { enforce: false })]);
    await (await node.admit(watched, demand(100, 100))).settle(used(100, 100));
    expect(await node.standing(watched)).toMatchObject([{ spent: "0.0000003" }]);
    const call = { ...CALL, price: { ...CALL.price, rates: new Rates({ input: "0" }) } };
    expect((await node.admit(callerWith([budget(1)]), demand(100, 100), { call })).outputCap).toBe(100);
  });
});

describe("the line", () => {
  test("is kept in order, though a very small hold may pass", async () => {
    const node = await startNode();
    const caller = callerWith([budget(10_000)]);
    const running = await node.admit(caller, demand(6000, 0));
    const [large, medium, tiny] = [9000, 2000, 90].map((input) =>
      watch(node.admit(caller, demand(input, 0))),
    );
    await afterABatch(node);
    expect([large.state, medium.state, tiny.state]).toEqual(["waiting", "waiting", "admitted"]);
    await running.settle(used(0, 0));
    await afterABatch(node);
    expect([large.state, medium.state]).toEqual(["admitted", "waiting"]);
    await (await large.promise).settle(used(9000, 0));
    await expect(medium.promise).rejects.toMatchObject({ code: "budget_exhausted" });
  });

  test("forms only on the counter that is short", async () => {
    const node = await startNode();
    const budgets = [budget(10_000), budget(100, { per: "user" })];
    await node.admit(callerWith(budgets, { user: "a" }), demand(80, 0));
    const [same, other] = ["a", "b"].map((user) =>
      watch(node.admit(callerWith(budgets, { user }), demand(80, 0))),
    );
    await afterABatch(node);
    expect([same.state, other.state]).toEqual(["waiting", "admitted"]);
  });

  test("sees a settlement on another node", async () => {
    const here = await startNode();
    const there = await startNode({ location: here.location });
    const caller = callerWith([budget(100)]);
    const running = await there.admit(caller, demand(80, 0));
    const waiter = watch(here.admit(caller, demand(80, 0)));
    await afterABatch(here);
    await running.settle(used(1, 0));
    await expect.poll(() => waiter.state).toBe("admitted");
  });

  test("drops a call whose client has left or whose key was revoked, and heeds a raised limit", async () => {
    const node = await startNode();
    const budgets = [budget(100)];
    await node.admit(callerWith(budgets), demand(80, 0));
    let hasLeft = false;
    const [revoked, raised] = [callerWith(budgets), callerWith(budgets)];
    const waiters = [
      watch(node.admit(callerWith(budgets), demand(80, 0), { isAbandoned: () => hasLeft })),
      watch(node.admit(revoked, demand(80, 0))),
      watch(node.admit(raised, demand(80, 0))),
    ];
    await afterABatch(node);
    hasLeft = true;
    revoked.refresh = () => Promise.reject({ code: "invalid_credential" });
    raised.refresh = async () => callerWith([budget(1000)]);
    await expect
      .poll(() => waiters.map(({ state }) => state))
      .toEqual(["invalid_request", "invalid_credential", "admitted"]);
    expect(await node.verify()).toMatchObject({ ok: true, holds: 2 });
  });
});

describe("settling", () => {
  test("an amount too large to store is refused as a hold, and not believed as usage", async () => {
    const node = await startNode();
    const dear = new Rates({ input: "10000000", output: "10000000" });
    const call = { ...CALL, price: { rates: dear, costRates: dear } };
    await expect(node.admit(callerWith([]), demand(0, 1e9), { call })).rejects.toThrow(
      /may not hold more than/,
    );
    const hold = await node.admit(callerWith([]), demand(1, 1), { call });
    expect(await hold.settle(used(1e9, 1e9))).toMatchObject({
      outcome: { estimated: true },
      chargeNanos: 20n * 10n ** 9n,
    });
  });

  test("takes an overrun from what is free, and absorbs the rest", async () => {
    const node = await startNode();
    const caller = callerWith([budget(1000)]);
    const [over, other] = await Promise.all([
      node.admit(caller, demand(100, 0)),
      node.admit(caller, demand(300, 0)),
    ]);
    expect(await over.settle(used(5000, 0))).toMatchObject({
      costNanos: 5000n,
      chargeNanos: 700n,
      absorbedNanos: 4300n,
    });
    expect(await other.settle(used(300, 0))).toMatchObject({ chargeNanos: 300n, absorbedNanos: 0n });
    await node.expectSound();
  });

  test("an estimate never passes the hold", async () => {
    const node = await startNode();
    const hold = await node.admit(callerWith([]), demand(100, 50));
    expect(await hold.settle(used(999, 999, { estimated: true }))).toMatchObject({
      chargeNanos: 200n,
      absorbedNanos: 0n,
    });
    expect(() => hold.release()).toThrow(/already ended/);
  });

  test("a call that spans the period's end settles in the window of its hold", async () => {
    let nowMs = Date.parse("2027-01-31T23:59:59Z");
    const node = await startNode({ now: () => nowMs });
    const caller = callerWith([budget(100, { period: "month" })]);
    const january = await node.admit(caller, demand(100, 0));
    nowMs += 2000;
    const february = await node.admit(caller, demand(100, 0));
    await Promise.all([january.settle(used(90, 0)), february.settle(used(7, 0))]);
    expect(await node.standing(caller)).toMatchObject([
      { spent: "0.000000007", resetsAt: "2027-03-01T00:00:00.000Z" },
    ]);
    await node.expectSound({ counters: 2 });
  });

  test("a new budget starts from the ledger and the calls in flight, and misses nothing while it is away", async () => {
    const node = await startNode();
    const [unlimited, limited] = [callerWith([]), callerWith([budget(1000)])];
    await (await node.admit(unlimited, demand(100, 0))).settle(used(100, 0));
    const inFlight = await node.admit(unlimited, demand(200, 0));
    (await node.admit(limited, demand(1, 0))).release();
    await inFlight.settle(used(150, 0));
    await (await node.admit(unlimited, demand(50, 0))).settle(used(50, 0));
    expect((await node.admit(limited, demand(0, 9999))).outputCap).toBe(350);
  });

  test("load makes the batches larger, not the commits more", async () => {
    let commits = 0;
    const wrap = (database) => ({
      ...database,
      transaction: (work) => (commits++, database.transaction(work)),
    });
    const node = await startNode({ wrap });
    const calls = Array.from({ length: 500 }, async (_, at) => {
      const hold = await node.admit(callerWith([budget(1e9)], { tenant: `t${at % 7}` }), demand(10, 10));
      await hold.settle(used(1, 1));
    });
    await Promise.all(calls);
    expect(commits).toBeLessThan(20);
    await node.expectSound({ entries: 500 });
  });

  test("two nodes together keep one limit, from a user's very first calls", async () => {
    const first = await startNode();
    const nodes = [first, await startNode({ location: first.location })];
    const caller = callerWith([budget(1000, { per: "user" })], { user: "new" });
    const calls = Array.from({ length: 200 }, async (_, at) => {
      await (await nodes[at % 2].admit(caller, demand(100, 0))).settle(used(100, 0));
    });
    expect((await Promise.allSettled(calls)).filter(({ status }) => status === "fulfilled")).toHaveLength(10);
    await first.expectSound({ entries: 10 });
  });
});

test.each([
  ["UPDATE tollway_counters SET spent = spent + 1", /counter of acme \/ tenant.*0.000000001 spent/],
  ["UPDATE tollway_counters SET held = 5", /0.000000005 held/],
  ["DELETE FROM tollway_entries", /counter of acme/],
  ["UPDATE tollway_entries SET output = 21", /Entry call_\w+ has cost/],
])("verify notices %s", async (sql, problem) => {
  const node = await startNode();
  await (await node.admit(callerWith([budget(1000)]), demand(100, 100))).settle(used(10, 20));
  await node.expectSound({ entries: 1 });
  await node.database.transaction((transaction) => transaction.run(sql));
  expect(await node.verify()).toMatchObject({
    ok: false,
    problems: expect.arrayContaining([expect.stringMatching(problem)]),
  });
});
