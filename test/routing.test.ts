import { createServer } from "node:net";
import { expect, test } from "vitest";
import { startGateway, totalBudget } from "./support/gateway.ts";
import { listen } from "./support/network.ts";
import { startProvider, textChunk } from "./support/provider.ts";
import { answerInKind } from "./support/replies.ts";
import { request, serve, serveFile } from "./support/tollway.ts";

const cost = { input: 1, output: 2 };
const refuse = (status, headers) => (call) => call.json({ error: { message: "No" } }, status, headers);
const summaries = async (tollway) =>
  (await tollway.entries()).map(
    ({ name, provider, status, charge }) => `${name} ${provider} ${status} ${charge}`,
  );

/** Providers `a` and `b` speak Chat. `claude` and `google` are `b` in other dialects. */
async function startPair(models, providers = {}) {
  const [a, b] = [await startProvider(answerInKind), await startProvider(answerInKind)];
  const tollway = await serve({
    providers: {
      a: { type: "vllm", url: a.url },
      b: { type: "vllm", url: b.url },
      claude: { type: "anthropic", url: b.url },
      google: { type: "gemini", url: b.url },
      ...providers,
    },
    models,
  });
  const key = await tollway.signUp();
  return { a, b, tollway, key, chat: (fields) => tollway.chat(key, fields) };
}

test("a wildcard passes the rest of the name, and an odd name reaches no other route", async () => {
  const { a, b, tollway, key, chat } = await startPair({
    "a/*": { provider: "a" },
    "a/big-*": { provider: "a", model: "org/*-70b" },
    "a/exact": { provider: "a", model: "named" },
    "g/*": { provider: "google", cost },
  });
  const names = {
    "a/x/y:1": "x/y:1",
    "a/big-$&": "org/$&-70b",
    "a/exact": "named",
    'a/模型 "q"': '模型 "q"',
    "a/__proto__": "__proto__",
  };
  for (const [model, upstream] of Object.entries(names)) {
    expect((await chat({ model })).status).toBe(200);
    expect(a.calls.at(-1).body.model).toBe(upstream);
    expect((await tollway.entries()).at(-1)).toMatchObject({ name: model, model: upstream });
  }
  for (const model of [
    "a/",
    "a/..",
    "a/*",
    "a/x\n",
    "a/\ud800",
    `a/${"x".repeat(300)}`,
    "b/x",
    "constructor",
  ]) {
    expect((await chat({ model })).status, model).toBe(404);
  }
  expect((await chat({ model: "g/sonar" })).status).toBe(403);
  const odd = encodeURIComponent("../../files?x=#");
  await request(`${tollway.url}/v1beta/models/g%2F${odd}:generateContent`, { key, body: { contents: [] } });
  expect(b.calls.map(({ path }) => path)).toEqual([`/v1beta/models/${odd}:generateContent`]);
  await tollway.expectSettled();
});

test("replicas: the idlest serves, a conversation stays, and a failing one is left alone", async () => {
  const { a, b, tollway, chat } = await startPair({ fast: { provider: ["a", "b"], cost } });
  const lastProvider = async () => (await tollway.entries()).at(-1).provider;

  const opening = [{ role: "user", content: "Once" }];
  await chat({ messages: opening });
  const home = await lastProvider();
  for (const content of ["two", "three", "four"]) {
    await chat({ messages: [...opening, { role: "assistant", content: "Hi" }, { role: "user", content }] });
    expect(await lastProvider()).toBe(home);
  }

  let slow;
  a.answer = b.answer = (call) => (call.body.user ? (slow = call) : call.reply());
  const waiting = chat({ user: "slow" });
  await expect.poll(() => slow).toBeDefined();
  for (let at = 0; at < 3; at++) {
    await chat();
    expect(await lastProvider()).toBe(a.calls.includes(slow) ? "b" : "a");
  }
  await slow.reply();
  await waiting;

  a.answer = refuse(503, { "retry-after": "60" });
  const before = a.calls.length;
  for (let at = 0; at < 6; at++) expect((await chat()).status).toBe(200);
  expect(a.calls.length).toBe(before + 1);
  expect((await summaries(tollway)).slice(8)).toEqual(Array(6).fill("fast b ok 0.00005"));
  await tollway.expectSettled();
});

test("a retry comes only before the first byte, under one hold, and not before Retry-After", async () => {
  const { a, tollway, chat } = await startPair({ fast: { provider: "a", cost, retries: 1 } });
  const soon = { "retry-after": "0" };
  const breakOff = (call) => call.events(textChunk("Hi")).then(() => call.response.end());
  const cases = [
    [refuse(429, { "retry-after": "1" }), 2, 200, "ok", 990],
    [refuse(500, { "retry-after-ms": "400", "retry-after": "100" }), 2, 200, "ok", 390],
    [(call) => call.response.destroy(), 2, 200, "ok"],
    [refuse(429, { "retry-after": "3600" }), 1, 429, "error"],
    [refuse(500, { ...soon, "x-should-retry": "false" }), 1, 500, "error"],
    [refuse(400, soon), 1, 400, "error"],
    [refuse(401, soon), 1, 502, "error"],
    [breakOff, 1, 200, "error"],
  ];
  for (const [first, tries, status, ending, leastWaitMs = 0] of cases) {
    const times = [];
    a.answer = (call) => (times.push(performance.now()) === 1 ? first(call) : call.reply());
    const reply = await chat({ stream: true });
    expect([times.length, reply.status]).toEqual([tries, status]);
    expect(times.at(-1) - times[0]).toBeGreaterThanOrEqual(leastWaitMs);
    expect((await tollway.entries()).at(-1)).toMatchObject({
      id: reply.headers["x-tollway-call-id"],
      status: ending,
    });
  }
  a.calls.length = 0;
  a.answer = refuse(503, soon);
  expect([(await chat()).status, a.calls.length]).toEqual([503, 2]);
  expect(await tollway.entries()).toHaveLength(cases.length + 1);
  await tollway.expectSettled();
});

test("a fallback passes permit and hold again, and the model that served is charged", async () => {
  const { a, b, tollway, chat } = await startPair({
    fast: { provider: "a", retries: 0, fallbacks: ["unpriced", "smart"] },
    unpriced: { provider: "claude" },
    smart: { provider: "claude", cost },
  });
  a.answer = refuse(503);
  const reply = await chat();
  expect(reply.json.choices[0].message.content).toBe("Hi é");
  expect(reply.headers).toMatchObject({ "x-tollway-fallback": "smart", "x-tollway-charge": "0.00005" });
  expect(await summaries(tollway)).toEqual(["fast a error 0", "smart claude ok 0.00005"]);

  expect((await tollway.chat(await tollway.signUp("broke", totalBudget(0)))).status).toBe(402);
  expect((await tollway.chat(await tollway.signUp("narrow", { models: ["fast"] }))).status).toBe(503);
  a.answer = refuse(400);
  expect((await chat()).status).toBe(400);
  a.answer = (call) => call.events(textChunk("Hi")).then(() => call.response.end());
  expect((await chat({ stream: true })).text).toContain("upstream_failed");
  expect([a.calls.length, b.calls.length]).toEqual([5, 1]);
  await tollway.expectSettled();
});

test("a provider that never connects, never answers, falls silent or refuses our key", async () => {
  const silent = await startProvider((call) => call.body.stream && call.events(textChunk("Hi")));
  const providers = {
    // It accepts the socket, and never begins the TLS handshake.
    connect: { type: "vllm", url: `https://${await listen(createServer())}`, timeouts: { connect: "100ms" } },
    firstByte: { type: "vllm", url: silent.url, timeouts: { firstByte: "100ms" } },
    idle: { type: "vllm", url: silent.url, timeouts: { idle: "100ms" } },
  };
  const models = Object.fromEntries(
    [...Object.keys(providers), "google"].map((provider) => [provider, { provider, cost, retries: 0 }]),
  );
  const { b, tollway, key, chat } = await startPair(models, providers);
  const [unconnected, unanswered, stalled] = await Promise.all([
    chat({ model: "connect" }),
    chat({ model: "firstByte" }),
    chat({ model: "idle", stream: true }),
  ]);
  expect([unconnected.status, unanswered.status]).toEqual([502, 504]);
  expect(stalled.text).toMatch(/Hi[^]*upstream_timeout/);
  expect((await summaries(tollway)).sort()).toEqual([
    "connect connect error 0",
    "firstByte firstByte error 0",
    expect.stringMatching(/^idle idle error 0\.0/),
  ]);

  b.answer = (call) =>
    call.json({ error: { code: 400, message: "API key not valid. Please pass a valid API key." } }, 400);
  const reply = await request(`${tollway.url}/v1beta/models/google:generateContent`, {
    key,
    body: { contents: [] },
  });
  expect([reply.status, (await chat({ model: "google" })).status]).toEqual([502, 502]);
  await tollway.expectSettled();
});

test("a pause before a retry ends when the client leaves or Tollway stops", async () => {
  const { provider, tollway, begin, chat } = await startGateway({
    answer: refuse(429, { "retry-after": "10" }),
    modelFields: { retries: 10, fallbacks: ["fast"] },
    limits: { shutdownWait: "100ms" },
  });
  const leaver = begin({});
  await tollway.printed(/refused a call/);
  leaver.leave();
  await tollway.expectSettled();

  const waiting = chat();
  await tollway.printed(/refused a call[^]*refused a call/);
  expect((await tollway.kill("SIGTERM")).code).toBe(0);
  expect([(await waiting).status, provider.calls.length]).toEqual([429, 2]);
  expect(await summaries(await serveFile(tollway.configFile))).toEqual(Array(2).fill("fast mock error 0"));
});
