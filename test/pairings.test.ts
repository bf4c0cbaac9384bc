// Every official SDK against every type of provider, through one server.
import { expect, test } from "vitest";
import { clientsFor, sdksFor } from "./support/clients.ts";
import {
  beginStream,
  CALLS,
  dialectOf,
  errorIn,
  framed,
  openingIn,
  replyIn,
  sendReply,
  TEXT,
  USAGE,
} from "./support/dialect-replies.ts";
import { PROVIDER_KEY, startProvider } from "./support/provider.ts";
import { serve } from "./support/tollway.ts";

const CAP = 500;
const COST = { input: 1, cacheRead: 0.1, output: 2 };
const BEARER = { authorization: `Bearer ${PROVIDER_KEY}` };

const route = (path, capField, key = BEARER) => ({ path, capField, key });

function openAiStyle(base, { capField = "max_tokens", hasResponses = false, key } = {}) {
  const chat = route(`${base}/chat/completions`, capField, key);
  const responses = hasResponses ? route(`${base}/responses`, "max_output_tokens", key) : chat;
  return { chat, responses, messages: chat, embeddings: route(`${base}/embeddings`, undefined, key) };
}

const claude = route("/v1/messages", "max_tokens", { "x-api-key": PROVIDER_KEY });
const newerCap = { capField: "max_completion_tokens", hasResponses: true };

/** For each type of provider, how each client's call must reach it. */
const ROUTES = {
  openai: openAiStyle("/v1", newerCap),
  azure: openAiStyle("/openai/v1", { ...newerCap, key: { "api-key": PROVIDER_KEY } }),
  anthropic: { chat: claude, responses: claude, messages: claude },
  gemini: {
    ...openAiStyle("/v1beta/openai"),
    gemini: route("/v1beta/models/upstream", "generationConfig.maxOutputTokens", {
      "x-goog-api-key": PROVIDER_KEY,
    }),
  },
  openrouter: openAiStyle("/v1"),
  "openai-compatible": openAiStyle("/v1"),
  ollama: openAiStyle("/v1", { hasResponses: true }),
  vllm: openAiStyle("/v1", { hasResponses: true }),
  llamacpp: openAiStyle("/v1", { hasResponses: true }),
};

/** How each client is told that the reply ended with text, and with calls. */
const STOPS = {
  chat: ["stop", "tool_calls"],
  responses: ["completed", "completed"],
  messages: ["end_turn", "tool_use"],
  gemini: ["STOP", "STOP"],
};

const TOOLS = CALLS.map(({ name }) => name);
const CHARGED = { status: "ok", estimated: false, usage: USAGE, cost: "0.000153", charge: "0.000153" };
const FREE = { status: "error", cost: "0", charge: "0" };
const BROKEN = { status: "error", estimated: true };

async function startMatrix() {
  const provider = await startProvider();
  const url = new URL(provider.url).origin;
  const replies = [
    {
      model: "calls",
      step: 1,
      text: TEXT,
      toolCalls: CALLS.map(({ name, input }) => ({ name, arguments: input })),
    },
    { model: "refuses", error: { status: 400, message: "It is too long" } },
    { model: "breaks", text: "one two three four", breakAfter: 3 },
    { text: TEXT },
  ].map((reply) => ({ ...reply, usage: { ...USAGE, cacheWrite: undefined } }));
  const model = (type) => ({ provider: type, model: "upstream", cost: COST, retries: 0 });
  const types = Object.keys(ROUTES);
  const tollway = await serve({
    providers: {
      ...Object.fromEntries(types.map((type) => [type, { type, url, apiKey: PROVIDER_KEY }])),
      test: { type: "test", replies },
    },
    models: {
      ...Object.fromEntries(types.map((type) => [type, model(type)])),
      "test-*": { ...model("test"), model: "*" },
    },
  });
  const key = await tollway.signUp();

  // The last page has no cursor, so each read starts at the newest entry that is already known.
  let after = "0";
  let known = 0;
  async function expectOneEntry(expected) {
    const { data } = await tollway.adminOk("GET", `/ledger?after=${after}`);
    const added = data.slice(known);
    if (data.length > 1)
      after = (await tollway.adminOk("GET", `/ledger?after=${after}&limit=${data.length - 1}`)).next;
    known = Math.min(1, data.length);
    expect(added).toMatchObject([expected]);
  }
  return { provider, tollway, key, clients: clientsFor(tollway.url, key), expectOneEntry };
}

const rejectionOf = (promise) =>
  promise.then(
    () => expect.unreachable("The SDK did not throw"),
    (error) => error,
  );

/** Also checks that the error has its client's shape. */
function expectError(error, dialect, status, words) {
  expect(error.status).toBe(status);
  const body = { messages: error.error, gemini: dialect === "gemini" && JSON.parse(error.message) }[dialect];
  const marks = {
    messages: { type: "error", error: { type: expect.any(String) } },
    gemini: { error: { code: status, status: expect.any(String) } },
  };
  expect(body ?? error).toMatchObject(marks[dialect] ?? { error: { type: expect.any(String) } });
  expect((body ?? error).error.message).toMatch(words);
}

function expectRouted(call, { path, capField, key }) {
  expect(call.path.split(":")[0]).toBe(path);
  const keys = Object.entries(call.headers).filter(([header]) => /authorization|key/.test(header));
  expect(Object.fromEntries(keys)).toEqual(key);
  expect(call.body.model).toBe(dialectOf(call) === "gemini" ? undefined : "upstream");
  if (!capField) return;
  expect(call.body).toHaveProperty(capField, CAP);
  expect(call.text.match(/"max_?\w*tokens"/gi)).toHaveLength(1);
}

const said = (dialect, calls) => ({
  text: TEXT,
  calls,
  stop: STOPS[dialect][calls.length > 0 ? 1 : 0],
  tokens: [100, 30, 40],
});

async function expectPairingWorks({ provider, clients, expectOneEntry }, dialect, type) {
  const client = clients[dialect];
  async function exchange(way, ask, answer, entry) {
    provider.calls.length = 0;
    provider.answer = answer;
    const reply = client[way]({ model: type, cap: CAP, ...ask });
    const result = await (entry === CHARGED ? reply : rejectionOf(reply));
    expect(provider.calls).toHaveLength(1);
    expectRouted(provider.calls[0], ROUTES[type][dialect]);
    // Unpolled, since the entry is durable before the reply ends.
    await expectOneEntry({ name: type, provider: type, ...entry });
    return result;
  }

  for (const way of ["whole", "streamed"]) {
    const withCalls = (call) => sendReply(call, replyIn(dialectOf(call), { calls: CALLS }));
    const first = await exchange(way, { tools: TOOLS }, withCalls, CHARGED);
    expect(first).toMatchObject(said(dialect, CALLS));
    expect(provider.calls[0].text).toMatch(/"weather".*"clock"/);

    const second = await exchange(way, { tools: TOOLS, earlier: first.answered }, sendReply, CHARGED);
    expect(second).toMatchObject(said(dialect, []));
    expect(provider.calls[0].text).toMatch(/São Paulo.*Result of call_0.*Result of call_1/);

    const refuse = (status) => (call) =>
      call.json(errorIn(dialectOf(call), status, `No, ${PROVIDER_KEY}`), status);
    expectError(await exchange(way, {}, refuse(429), FREE), dialect, 429, /^No, \[redacted\]$/);
    expectError(await exchange(way, {}, refuse(401), FREE), dialect, 502, /refused Tollway's key/);
  }

  const opening = (call) => framed(openingIn(dialectOf(call)));
  const stopShort = (call) => beginStream(call).end(opening(call));
  const drop = (call) => beginStream(call).write(opening(call), () => call.response.destroy());
  function fail(call) {
    const error = errorIn(dialectOf(call), 503, `No, ${PROVIDER_KEY}`);
    const last = dialectOf(call) === "gemini" ? JSON.stringify(error, null, 2) : framed([error]);
    beginStream(call).end(opening(call) + last);
  }
  for (const way of ["events", "streamed"]) {
    expect((await exchange(way, {}, stopShort, BROKEN)).message).toContain("stopped in mid-reply");
    expect((await exchange(way, {}, drop, BROKEN)).message).toContain("failed");
    expect((await exchange(way, {}, fail, BROKEN)).message).toContain("No, [redacted]");
  }
}

async function expectTestProviderWorks({ clients, expectOneEntry }, dialect) {
  const client = clients[dialect];
  for (const way of ["whole", "streamed"]) {
    const ask = { model: "test-calls", cap: CAP, tools: TOOLS };
    const first = await client[way](ask);
    expect(first).toMatchObject(said(dialect, CALLS));
    await expectOneEntry(CHARGED);
    expect(await client[way]({ ...ask, earlier: first.answered })).toMatchObject(said(dialect, []));
    await expectOneEntry(CHARGED);
    expectError(await rejectionOf(client[way]({ ...ask, model: "test-refuses" })), dialect, 400, /too long/);
    await expectOneEntry(FREE);
  }
  await rejectionOf(client.events({ model: "test-breaks", cap: CAP }));
  await expectOneEntry(BROKEN);
}

async function expectEmbeddingsWork({ provider, tollway, key, expectOneEntry }, type) {
  const embed = (model) =>
    sdksFor(tollway.url, key).openai.embeddings.create({ model, input: "Hello", encoding_format: "float" });
  const entry = { status: "ok", estimated: false, usage: { input: 70, output: 0 }, cost: "0.00007" };
  if (type === "test") {
    await embed("test-text");
    return expectOneEntry(entry);
  }
  if (!ROUTES[type].embeddings)
    return expectError(await rejectionOf(embed(type)), "chat", 400, /speaks: messages/);

  provider.answer = (call) => call.json({ data: [{ embedding: [0.5] }], usage: { prompt_tokens: 70 } });
  expect((await embed(type)).data).toEqual([{ embedding: [0.5] }]);
  expectRouted(provider.calls.at(-1), ROUTES[type].embeddings);
  await expectOneEntry(entry);
}

async function expectOwnRefusals({ provider, tollway, key }, dialect) {
  const poor = await tollway.signUp("poor", { budgets: [{ limit: 0, period: "total" }] });
  const narrow = await tollway.signUp("narrow", {}, { models: ["ollama"] });
  provider.calls.length = 0;
  for (const [secret, model, status, words] of [
    ["tw_unknown", "gemini", 401, /key/],
    [poor, "gemini", 402, /budget/],
    [narrow, "gemini", 403, /not in this plan or key/],
    [key, "nothing", 404, /no model "nothing"/],
  ]) {
    for (const way of ["whole", "streamed"]) {
      const call = clientsFor(tollway.url, secret)[dialect][way]({ model, cap: CAP });
      expectError(await rejectionOf(call), dialect, status, words);
    }
  }
  expect(provider.calls).toEqual([]);
}

async function expectGeminiRefused({ clients }, type) {
  const call = clients.gemini.whole({ model: type === "test" ? "test-text" : type });
  expectError(await rejectionOf(call), "gemini", 400, /cannot be called in the gemini dialect. It speaks: /);
}

// One test, since a server for each cell would take minutes. A cell that fails is named, and the rest still run.
test("every client works with every provider that the docs claim", async () => {
  const matrix = await startMatrix();
  const failures = {};
  const cell = (name, check) =>
    check.catch((error) => (failures[name] = `${error.stack}\n${JSON.stringify(error.actual)}`));

  for (const type of [...Object.keys(ROUTES), "test"]) {
    for (const dialect of Object.keys(STOPS)) {
      const name = `${dialect} to ${type}`;
      if (dialect === "gemini" && type !== "gemini") await cell(name, expectGeminiRefused(matrix, type));
      else if (type === "test") await cell(name, expectTestProviderWorks(matrix, dialect));
      else await cell(name, expectPairingWorks(matrix, dialect, type));
    }
    await cell(`embeddings to ${type}`, expectEmbeddingsWork(matrix, type));
  }
  for (const dialect of Object.keys(STOPS))
    await cell(`refusing ${dialect}`, expectOwnRefusals(matrix, dialect));

  expect(failures).toEqual({});
  await matrix.tollway.expectSettled();
  expect(matrix.tollway.output.stdout + matrix.tollway.output.stderr).not.toContain(PROVIDER_KEY);
});
