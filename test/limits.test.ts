import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { sharedGateway, startGateway, totalBudget } from "./support/gateway.ts";
import { usageOf } from "./support/provider.ts";

const PROMPT_TOKENS = 20;

const joinGateway = sharedGateway({ plans: { small: totalBudget("0.0002"), large: totalBudget(1) } });

/** A provider that writes until its cap, and keeps its own bill, in millionths of a dollar. */
function greedyProvider() {
  const provider = {
    bill: 0,
    answer: async (call) => {
      const output = call.body.max_tokens * (call.body.n ?? 1);
      provider.bill += PROMPT_TOKENS + 2 * output;
      await sleep(20);
      await call.reply(usageOf(PROMPT_TOKENS, output));
    },
  };
  return provider;
}

const spentBy = async ({ tollway, tenant }) =>
  (await tollway.adminOk("GET", `/tenants/${tenant}`)).budgets[0];
const millionths = (dollars) => Math.round(Number(dollars) * 1e6);

test.each([
  ["unstreamed", { max_tokens: 500 }],
  ["streamed, two choices each", { max_tokens: 250, n: 2, stream: true }],
  ["with no cap", {}],
])(
  "500 parallel calls against money for 10, %s: the provider's own bill stays within the limit",
  async (_name, fields) => {
    const limit = 10 * (PROMPT_TOKENS + 2 * 500);
    const greedy = greedyProvider();
    const gateway = await joinGateway({ answer: greedy.answer, tenant: totalBudget(limit / 1e6) });
    const replies = await Promise.all(Array.from({ length: 500 }, () => gateway.chat(fields)));

    expect(greedy.bill).toBeLessThanOrEqual(limit);
    expect(greedy.bill).toBeGreaterThan(limit * 0.95);
    const refused = replies.filter(({ status }) => status !== 200);
    expect(refused).toHaveLength(500 - gateway.provider.calls.length);
    expect(new Set(refused.map(({ status, headers }) => `${status} ${headers["x-tollway-error"]}`))).toEqual(
      new Set(["402 budget_exhausted"]),
    );
    await gateway.tollway.expectSettled();
    expect(millionths((await spentBy(gateway)).spent)).toBe(greedy.bill);
    expect(await gateway.tollway.entries()).toHaveLength(gateway.provider.calls.length);
  },
);

test("one at a time, over 95% of a budget can be spent, and the last cap is lowered", async () => {
  const greedy = greedyProvider();
  const gateway = await joinGateway({ answer: greedy.answer, tenant: totalBudget("0.005") });
  const replies = [];
  do replies.push(await gateway.chat({ max_tokens: 300 }));
  while (replies.at(-1).status === 200);

  expect(greedy.bill).toBeGreaterThan(5000 * 0.95);
  expect(greedy.bill).toBeLessThanOrEqual(5000);
  expect(replies.at(-2).headers["x-tollway-max-output"]).toBe(
    String(gateway.provider.calls.at(-1).body.max_tokens),
  );
  expect(replies.at(-1)).toMatchObject({ status: 402, json: { error: { code: "budget_exhausted" } } });
  expect(replies.at(-1).headers).not.toHaveProperty("retry-after");
});

test("a long prompt is counted when its bytes alone would not fit", async () => {
  const gateway = await joinGateway({ tenant: totalBudget("0.02") });
  const messages = [{ role: "user", content: "The quick brown fox jumps over the lazy dog. ".repeat(1000) }];
  const reply = await gateway.chat({ messages, max_tokens: 1000 });
  expect(reply.status).toBe(200);
  expect(reply.headers).not.toHaveProperty("x-tollway-max-output");
});

test("x-tollway-min-output refuses rather than lower the cap", async () => {
  const gateway = await joinGateway({ tenant: totalBudget("0.001") });
  const atLeast = (tokens) =>
    gateway.chat({ max_tokens: 1000 }, { headers: { "x-tollway-min-output": tokens } });
  expect([(await atLeast("600")).status, (await atLeast("400")).status]).toEqual([402, 200]);
});

test("a call that waits too long gets 429, and another tenant is not held up", async () => {
  const gateway = await startGateway({
    answer() {},
    tenant: totalBudget("0.003"),
    limits: { holdWait: "200ms" },
  });
  const first = gateway.chat({ max_tokens: 1000 });
  await expect.poll(() => gateway.provider.calls.length).toBe(1);
  expect(await gateway.chat({ max_tokens: 1000 })).toMatchObject({
    status: 429,
    headers: { "x-tollway-error": "budget_busy", "retry-after": "1" },
  });
  gateway.provider.answer = (call) => call.reply();
  expect(
    (await gateway.tollway.chat(await gateway.tollway.signUp("other", totalBudget("0.003")))).status,
  ).toBe(200);
  await gateway.provider.calls[0].reply();
  expect((await first).status).toBe(200);
});

test("a provider that ignores the cap cannot take a tenant past its limit", async () => {
  const gateway = await joinGateway({
    answer: (call) => call.reply(usageOf(0, 5000)),
    tenant: totalBudget("0.004"),
  });
  expect((await gateway.chat({ max_tokens: 100 })).headers["x-tollway-charge"]).toBe("0.004");
  expect(await gateway.tollway.entries()).toMatchObject([
    { cost: "0.01", charge: "0.004", absorbed: "0.006" },
  ]);
  await gateway.tollway.expectSettled();
});

test("spend carries over a change of plan", async () => {
  const gateway = await joinGateway({ answer: (call) => call.reply(usageOf(100, 100)) });
  await gateway.chat();
  await gateway.tollway.adminOk("PUT", `/tenants/${gateway.tenant}`, { plan: "small" });
  expect((await gateway.chat()).status).toBe(402);
  await gateway.tollway.adminOk("PUT", `/tenants/${gateway.tenant}`, { plan: "large" });
  await gateway.chat();
  expect(await spentBy(gateway)).toMatchObject({ limit: "1", spent: "0.0006", held: "0", resetsAt: null });
});

test("a rate limit shows in the usual headers, and refuses with Retry-After", async () => {
  const { chat } = await joinGateway({
    tenant: { rateLimits: { requestsPerMinute: 1, tokensPerMinute: 9000 } },
  });
  const limits = {
    "x-ratelimit-limit-requests": "1",
    "x-ratelimit-remaining-requests": "0",
    "x-ratelimit-limit-tokens": "9000",
  };
  expect(await chat({ stream: true })).toMatchObject({ status: 200, headers: limits });
  expect(await chat()).toMatchObject({
    status: 429,
    headers: { ...limits, "x-tollway-error": "rate_limited", "retry-after": expect.stringMatching(/^\d+$/) },
  });
});

test("a call that is overtaken after an upgrade is still paid for, from what is included", async () => {
  const gateway = await joinGateway({ answer() {}, tenant: { included: { amount: "0.003" } } });
  const slow = gateway.chat({ max_tokens: 100 });
  await expect.poll(() => gateway.provider.calls.length).toBe(1);
  await gateway.tollway.adminOk("PUT", `/tenants/${gateway.tenant}`, { included: { amount: 1 } });
  gateway.provider.answer = (call) => call.reply(usageOf(0, 2000));
  await gateway.chat();
  await gateway.provider.calls[0].reply();
  await slow;
  expect((await gateway.tollway.entries()).at(-1)).toMatchObject({
    absorbed: "0",
    paidFrom: { included: "0.00005" },
  });
});
