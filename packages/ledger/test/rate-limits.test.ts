import { expect, test } from "vitest";
import { budget, CALL, callerWith, demand, startNode, used } from "./fixture.ts";

async function startShop(options) {
  const clock = { nowMs: Date.parse("2027-01-10T00:00Z") };
  // Rate limits go by the database's clock.
  const spelling = {
    get nowMs() {
      return `CAST(${clock.nowMs} AS BIGINT)`;
    },
  };
  const node = await startNode({ wrap: (database) => ({ ...database, spelling }), ...options });
  const spend = async (caller, nanos) => (await node.admit(caller, demand(nanos, 0))).settle(used(nanos, 0));
  return { ...node, clock, spend };
}

const limitedTo = (rateLimits, fields) => callerWith([], { rateLimits, ...fields });

test("limits on requests refill evenly, and are each tenant's own", async () => {
  const shop = await startShop();
  const caller = limitedTo({ requestsPerMinute: 2 });
  expect((await shop.admit(caller, demand(1, 0))).headers).toEqual({
    "x-ratelimit-limit-requests": "2",
    "x-ratelimit-remaining-requests": "1",
    "x-ratelimit-reset-requests": "30s",
  });
  await shop.spend(caller, 1);
  await expect(shop.spend(caller, 1)).rejects.toMatchObject({
    code: "rate_limited",
    retryAfterSeconds: 30,
  });
  (await shop.admit(caller, demand(1, 0), { call: { ...CALL, isFallback: true } })).release();
  await shop.spend(limitedTo({ requestsPerMinute: 2 }, { tenant: "other" }), 1);
  shop.clock.nowMs += 30_000;
  await shop.spend(caller, 1);
  await expect(shop.spend(caller, 1)).rejects.toThrow(/2 requests a minute/);
});

test("limits on tokens count what was really used", async () => {
  const shop = await startShop();
  const caller = limitedTo({ tokensPerMinute: 600 });
  await (await shop.admit(caller, demand(10, 2000))).settle(used(10, 1190));
  await expect(shop.spend(caller, 10)).rejects.toMatchObject({
    code: "rate_limited",
    retryAfterSeconds: 61,
  });
  shop.clock.nowMs += 120_000;
  expect(await shop.spend(caller, 5000)).toMatchObject({ chargeNanos: 5000n });
});

test("limits on concurrency free a place however a call ends", async () => {
  const shop = await startShop();
  const caller = limitedTo({ concurrent: 1 }, { budgets: [budget(100)] });
  const first = await shop.admit(caller, demand(1, 0));
  await expect(shop.spend(caller, 1)).rejects.toThrow(/1 calls at once/);
  first.release();
  await expect(shop.spend(caller, 999)).rejects.toMatchObject({ code: "budget_exhausted" });
  await shop.spend(caller, 1);
  await shop.spend(caller, 1);
});

test.each([{ requestsPerMinute: 7 }, { tokensPerMinute: 70 }, { concurrent: 7 }])(
  "three nodes together admit exactly what %o allows",
  async (rateLimits) => {
    const first = await startShop();
    const { location } = first;
    const nodes = [first, await startShop({ location }), await startShop({ location })];
    const calls = Array.from({ length: 60 }, (_, at) =>
      nodes[at % 3].admit(limitedTo(rateLimits), demand(10, 0)),
    );
    const outcomes = (await Promise.allSettled(calls)).map(({ reason }) => reason?.code ?? "admitted");
    expect(outcomes.sort((a, b) => a.localeCompare(b))).toEqual([
      ...Array(7).fill("admitted"),
      ...Array(53).fill("rate_limited"),
    ]);
    await first.expectSound({ holds: 7 });
  },
);

test("a call that is refused for money, or never made, is not counted", async () => {
  const shop = await startShop();
  const caller = limitedTo({ requestsPerMinute: 1, tokensPerMinute: 50 }, { budgets: [budget(100)] });
  await expect(shop.spend(caller, 999)).rejects.toMatchObject({ code: "budget_exhausted" });
  (await shop.admit(caller, demand(50, 0))).release();
  expect(await shop.spend(caller, 50)).toMatchObject({ chargeNanos: 50n });
});

test("a parked call gives up its place once, and keeps its request", async () => {
  const shop = await startShop();
  const caller = limitedTo({ concurrent: 1, requestsPerMinute: 3 });
  await (await shop.admit(caller, demand(1, 0))).park({}, undefined);
  const next = await shop.admit(caller, demand(1, 0));
  expect(next.headers).toMatchObject({ "x-ratelimit-remaining-requests": "1" });
  await (await shop.ledger.parkedCalls())[0].settle(used(1, 0));
  await expect(shop.spend(caller, 1)).rejects.toThrow(/1 calls at once/);
  await shop.expectSound({ holds: 1 });
});

test("a place is freed though the limit was lifted meanwhile, and verify finds one that is not", async () => {
  const shop = await startShop();
  const hold = await shop.admit(limitedTo({ concurrent: 1 }), demand(1, 0));
  await shop.spend(callerWith([]), 1);
  await hold.settle(used(1, 0));
  await shop.spend(limitedTo({ concurrent: 1 }), 1);
  await shop.expectSound();
  await shop.database.transaction((transaction) =>
    transaction.run("UPDATE tollway_paces SET concurrent = 1"),
  );
  expect((await shop.verify()).problems).toEqual([
    "The rate limit of acme counts 1 calls at once, but 0 are held.",
  ]);
});
