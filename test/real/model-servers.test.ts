// The official SDK, through the real command, to real model servers.
import OpenAI from "openai";
import { describe, expect, test } from "vitest";
import { clientsFor } from "../support/clients.ts";
import { askIn } from "../support/dialect-replies.ts";
import { sharedByTests } from "../support/lifetime.ts";
import { MODEL, startLlamaCpp, startOllama, startTap } from "../support/model-servers.ts";
import { request, runCommand, serve } from "../support/tollway.ts";

const ollama = sharedByTests(startOllama);
const llamaCpp = sharedByTests(startLlamaCpp);

const SERVERS = [
  ["Ollama", ollama, startOllama],
  ["llama.cpp", llamaCpp, startLlamaCpp],
];

const WAYS = [
  ["unstreamed", {}],
  ["streamed", { stream: true }],
  ["streamed with include_usage", { stream: true, stream_options: { include_usage: true } }],
];

const MOST_OUTPUT = 10_000_000;
const LIMIT_MICROS = 600;
const SMALL_BUDGET = { budgets: [{ limit: "0.0006", period: "total" }] };

/** The model's rates are whole millionths of a dollar a token, so every amount is too. */
const micros = (dollars) => Math.round(Number(dollars) * 1e6);

const clientOf = (url, apiKey) =>
  new OpenAI({ baseURL: `${url}/v1`, apiKey, organization: null, project: null, maxRetries: 0 });

const saying = (content) => ({ model: "local", messages: [{ role: "user", content }], seed: 1 });

async function meter({ type, url }, tenantFields, providerFields) {
  const tollway = await serve({
    providers: { real: { type, url, ...providerFields } },
    models: { local: { provider: "real", model: MODEL, cost: { input: 2, cacheRead: 1, output: 3 } } },
  });
  const client = clientOf(tollway.url, await tollway.signUp("acme", tenantFields));
  const entries = async () => (await tollway.expectSettled(), tollway.entries());
  return { tollway, client, entries };
}

/** Reads a reply to its end, streamed or not. */
async function chat(client, fields) {
  const body = { ...saying("Hello"), ...fields };
  const { data, response } = await client.chat.completions.create(body).withResponse();
  const reply = { text: "", finishReason: null, usage: undefined, headers: response.headers };
  for await (const { choices, usage } of body.stream ? data : [data]) {
    reply.text += (choices[0]?.delta ?? choices[0]?.message)?.content ?? "";
    reply.finishReason ??= choices[0]?.finish_reason;
    reply.usage ??= usage;
  }
  return reply;
}

/** The entry that a server's own usage calls for. */
function entryFor({ prompt_tokens: prompt, completion_tokens: output = 0, prompt_tokens_details: details }) {
  const cacheRead = details?.cached_tokens ?? 0;
  const input = prompt - cacheRead;
  return {
    status: "ok",
    estimated: false,
    usage: { input, cacheRead, cacheWrite: 0, output, reasoning: 0 },
    cost: ((input * 2 + cacheRead + output * 3) / 1e6).toFixed(6).replace(/0+$/, ""),
  };
}

describe.each(SERVERS)("%s", (_server, sharedServer, startServer) => {
  test.each(WAYS)("an entry has the server's own usage, %s", async (_way, fields) => {
    const tap = await startTap(sharedServer());
    const { client, entries } = await meter(tap);

    const reply = await chat(client, { ...fields, max_tokens: 40 });

    const [usage] = tap.usages();
    expect(usage.completion_tokens).toBe(40);
    expect(reply.text).toMatch(/^[a-z ]{30,40}$/);
    expect(reply.usage).toEqual(fields.stream && !fields.stream_options ? undefined : usage);
    expect(await entries()).toMatchObject([
      { id: reply.headers.get("x-tollway-call-id"), ...entryFor(usage) },
    ]);
  });

  test("an entry has the server's own usage, for embeddings", async () => {
    const tap = await startTap(sharedServer());
    const { client, entries } = await meter(tap);

    const one = await client.embeddings.create({ model: "local", input: "a diagram" });
    const two = await client.embeddings.create({ model: "local", input: ["a box", "and an arrow"] });

    expect([...one.data, ...two.data].map(({ embedding }) => embedding.length)).toEqual([64, 64, 64]);
    expect(tap.usages()).toEqual([one.usage, two.usage]);
    expect(await entries()).toMatchObject(tap.usages().map(entryFor));
  });

  test("a client's max_completion_tokens stops it", async () => {
    const { client, entries } = await meter(sharedServer());

    for (const [, fields] of WAYS) {
      const reply = await chat(client, { ...fields, max_completion_tokens: 5 });
      expect(reply).toMatchObject({ finishReason: "length", text: expect.stringMatching(/^[a-z ]{1,5}$/) });
    }

    expect((await entries()).map(({ usage }) => usage.output)).toEqual([5, 5, 5]);
  });

  test.each(WAYS)("a small budget stops a generation that has no cap, %s", async (_way, fields) => {
    const tap = await startTap(sharedServer());
    const { client, entries } = await meter(tap, SMALL_BUDGET);

    const reply = await chat(client, fields);
    await expect(chat(client, fields)).rejects.toMatchObject({ status: 402, code: "budget_exhausted" });

    expect(reply.finishReason).toBe("length");
    expect(tap.usages()).toMatchObject([
      { completion_tokens: Number(reply.headers.get("x-tollway-max-output")) },
    ]);
    const expected = entryFor(tap.usages()[0]);
    expect(await entries()).toMatchObject([{ ...expected, charge: expected.cost, absorbed: "0" }]);
    expect(micros(expected.cost)).toBeLessThanOrEqual(LIMIT_MICROS);
    expect(micros(expected.cost)).toBeGreaterThan(LIMIT_MICROS / 2);
  });

  test("the tenant's limit holds even if the model counts far more input than Tollway did", async () => {
    const tap = await startTap(sharedServer());
    const { client, entries } = await meter(tap, SMALL_BUDGET);

    // This model takes a token for each letter, where usual ones take one for each word.
    await chat(client, saying("internationalization ".repeat(20)));

    const [entry] = await entries();
    expect(entry).toMatchObject(entryFor(tap.usages()[0]));
    expect(micros(entry.charge)).toBeLessThanOrEqual(LIMIT_MICROS);
    expect(micros(entry.charge) + micros(entry.absorbed)).toBe(micros(entry.cost));
  });

  test("a client that leaves a stream gets a cancelled entry, and the server stops", async () => {
    const server = await startServer();
    const { client, entries } = await meter(server);

    const stream = await client.chat.completions.create({
      ...saying("Hello"),
      stream: true,
      max_tokens: MOST_OUTPUT,
    });
    let pieces = 0;
    for await (const { choices } of stream) {
      if (choices[0].delta.content && ++pieces === 10) break;
    }

    const [entry] = await entries();
    expect(entry).toMatchObject({ status: "cancelled", estimated: true });
    expect(entry.usage.output).toBeGreaterThanOrEqual(10);
    // Left alone, it would write for far longer than this waits.
    await expect.poll(server.hasEndedChat).toBe(true);
  });

  test("another spelling of the cap never reaches it", async () => {
    const tap = await startTap(sharedServer());
    const { client, entries } = await meter(tap);

    for (const override of [{ n_predict: 40 }, { MAX_TOKENS: 40 }, { options: { num_predict: 40 } }]) {
      const call = chat(client, { max_tokens: 5, ...override });
      await expect(call).rejects.toMatchObject({ status: 400, code: "invalid_request" });
    }

    expect(tap.requests()).toEqual([]);
    expect(await entries()).toEqual([]);
  });
});

const EVERY_DIALECT = { dialects: ["chat", "responses", "messages", "embeddings"] };

/** The client's dialect, the provider's config, and the path that the server is then asked at. */
const ROUTES = [
  ["messages", {}, "/v1/chat/completions"],
  ["messages", EVERY_DIALECT, "/v1/messages"],
  ["responses", {}, "/v1/responses"],
  ["responses", { dialects: ["chat"] }, "/v1/chat/completions"],
];

/** A Messages stream gives its counts in two events. */
function usageInChatTerms(answered) {
  const events = answered.split("\n").filter((line) => line.includes('"usage":{'));
  const usage = Object.assign(
    {},
    ...events
      .map((line) => JSON.parse(line.replace(/^data: /, "")))
      .map((event) => (event.response ?? event.message ?? event).usage),
  );
  if ("prompt_tokens" in usage) return usage;
  const beside = usage.cache_read_input_tokens ?? 0;
  return {
    prompt_tokens: usage.input_tokens + beside,
    completion_tokens: usage.output_tokens,
    prompt_tokens_details: usage.input_tokens_details ?? { cached_tokens: beside },
  };
}

describe.each(SERVERS)("%s", (_server, sharedServer) => {
  test.each(ROUTES)("a %s client, given %j, is metered and stopped at %s", async (dialect, config, path) => {
    const tap = await startTap(sharedServer());
    const { tollway, entries } = await meter(tap, {}, config);
    const client = clientsFor(tollway.url, await tollway.signUp("rich"))[dialect];

    for (const way of ["whole", "streamed"]) {
      const reply = await client[way]({ model: "local", cap: 40 });
      expect(reply.text, way).toMatch(/^[a-z ]{30,40}$/);
      expect(reply.tokens[2], way).toBe(40);
    }
    const lowered = [];
    for (const stream of [false, true]) {
      const ask = askIn(dialect, "local", { stream });
      const key = await tollway.signUp(`poor-${stream}`, SMALL_BUDGET);
      const { headers } = await request(tollway.url + ask.path, { key, body: ask.body });
      lowered.push(Number(headers["x-tollway-max-output"]));
    }

    const usages = tap.calls.map(({ answered }) => usageInChatTerms(answered));
    expect(tap.calls.map((call) => call.path)).toEqual([path, path, path, path]);
    expect(usages.map((usage) => usage.completion_tokens)).toEqual([40, 40, ...lowered]);
    expect(await entries()).toMatchObject(usages.map((usage) => ({ ...entryFor(usage), absorbed: "0" })));
  });
});

// If one of these fails after an upgrade, the rule that Tollway has for it may no longer be needed.
describe("asked directly", () => {
  const outputFor = async ({ url }, fields) =>
    (await chat(clientOf(url, "unused"), { model: MODEL, ...fields })).usage.completion_tokens;

  test("Ollama ignores max_completion_tokens, and obeys MAX_TOKENS", async () => {
    const server = ollama();

    expect(await outputFor(server, { max_tokens: 40, max_completion_tokens: 5 })).toBe(40);
    expect(await outputFor(server, { max_tokens: 5, MAX_TOKENS: 40 })).toBe(40);
  });

  test("llama.cpp puts n_predict before max_tokens", async () => {
    expect(await outputFor(llamaCpp(), { max_tokens: 5, n_predict: 40 })).toBe(40);
  });
});

describe("llama.cpp", () => {
  test("is not asked for two choices, of which it would count one", async () => {
    const tap = await startTap(llamaCpp());
    const { client, entries } = await meter(tap);

    for (const choices of [{ n: 2 }, { n_cmpl: 2 }]) {
      const call = chat(client, { max_tokens: 5, ...choices });
      await expect(call).rejects.toMatchObject({ status: 400, code: "invalid_request" });
    }

    expect(tap.requests()).toEqual([]);
    expect(await entries()).toEqual([]);
  });

  test("has its cached tokens entered as cacheRead", async () => {
    // Its own, whose cache starts empty.
    const tap = await startTap(await startLlamaCpp());
    const { client, entries } = await meter(tap);

    await chat(client, { max_tokens: 5 });
    for (const [, fields] of WAYS) await chat(client, { ...fields, max_tokens: 5 });

    const all = await entries();
    expect(all).toMatchObject(tap.usages().map(entryFor));
    expect(all.map(({ usage }) => usage.cacheRead > 0)).toEqual([false, true, true, true]);
  });

  // Ollama refuses tools for a model whose template has no place for them, as this one's has not.
  test("carries the demo to its end", async () => {
    const { url } = llamaCpp();

    const { code, stdout, stderr } = await runCommand(["demo", "--once", "--provider", url]);

    expect(code, stdout + stderr).toBe(0);
    expect(stdout).toContain(`${MODEL} at ${new URL(url).host}`);
    expect(stdout).toContain("402 budget_exhausted");
    expect(stdout).not.toContain("test provider");
  });
});
