// Replays what hosted providers really sent. Each recording comes with its usage, worked out independently.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { dialectsByPath } from "../../packages/gateway/src/index.ts";
import { JsonBody } from "../../packages/gateway/src/json-body.ts";
import { configFor, startProvider } from "../support/provider.ts";
import { sharedPath } from "../support/shared.ts";
import { request, serve } from "../support/tollway.ts";

const PATHS = { "openai-chat": "/v1/chat/completions", "openai-embeddings": "/v1/embeddings" };
const ALL_FEATURES = ["providerTools", "storedObjects", "serviceTiers", "background", "providerRouting"];
const NO_USAGE = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0, reasoning: 0 };
const CONTEXT_WINDOW = 1_000_000;

const folder = sharedPath("recordings");
const recordings = readdirSync(folder)
  .filter((name) => name.split("--")[0] in PATHS)
  .map((name) => [name, JSON.parse(readFileSync(join(folder, name), "utf8"))]);

const where = (matches) => recordings.filter(([, recording]) => matches(recording));
const answered = where(({ usage }) => usage);
const unauthorised = where(({ response }) => response.status === 401);
const refused = where(({ response }) => response.status >= 400 && response.status !== 401);
const broken = where(({ response, usage }) => response.status === 200 && !usage);

async function replay({ api, request: recorded, response }) {
  const provider = await startProvider((call) =>
    call.response.writeHead(response.status, { "content-type": response.contentType }).end(response.body),
  );
  const tollway = await serve(
    configFor(provider, { modelFields: { model: recorded.body.model, allow: ALL_FEATURES } }),
  );
  const key = await tollway.signUp();

  const reply = await request(tollway.url + PATHS[api], { key, body: { ...recorded.body, model: "fast" } });

  await tollway.expectSettled();
  const entries = await tollway.entries();
  expect(
    entries.map(({ id }) => id),
    reply.text,
  ).toEqual([reply.headers["x-tollway-call-id"]]);
  return { reply, entry: entries[0], sent: provider.calls.map(({ body }) => body) };
}

const eventsOf = (text) => text.split(/\r?\n\r?\n/).filter((event) => event.trim());

/** Some providers send a chunk of usage alone to a client that did not ask for one. Tollway does not. */
function eventsAskedFor({ request: { body }, response }) {
  const events = eventsOf(response.body);
  if (!body.stream || body.stream_options?.include_usage) return events;
  return events.filter((event) => !(event.includes('"choices":[]') && event.includes('"usage":{')));
}

test("every recording is of a kind that is tested below, and every kind has one", () => {
  const kinds = [answered, unauthorised, refused, broken];

  expect(kinds.flat()).toHaveLength(recordings.length);
  expect(kinds.map(({ length }) => length)).not.toContain(0);
  expect(new Set(answered.map(([, { api }]) => api))).toEqual(new Set(Object.keys(PATHS)));
});

describe("a reply is relayed unchanged, and its entry has the recorded usage", () => {
  test.each(answered)("%s", async (_name, recording) => {
    const { reply, entry, sent } = await replay(recording);

    expect(entry).toMatchObject({ status: "ok", estimated: false });
    expect(entry.usage).toEqual(recording.usage);
    expect(reply.status).toBe(200);
    expect(eventsOf(reply.text)).toEqual(eventsAskedFor(recording));
    // The cap is the one field that may move, to where this type of provider reads it.
    const { max_completion_tokens: cap, ...asked } = recording.request.body;
    expect(sent).toMatchObject([{ ...asked, ...(cap && { max_tokens: cap }) }]);
  });
});

describe("a provider's error is relayed, and is free", () => {
  test.each(refused)("%s", async (_name, recording) => {
    const { reply, entry } = await replay(recording);

    expect(reply).toMatchObject({ status: recording.response.status, text: recording.response.body });
    expect(reply.headers).not.toHaveProperty("x-tollway-error");
    expect(entry).toMatchObject({ status: "error", usage: NO_USAGE, cost: "0", charge: "0" });
  });
});

describe("a provider's 401 becomes 502, and is free", () => {
  test.each(unauthorised)("%s", async (_name, recording) => {
    const { reply, entry } = await replay(recording);

    expect(reply).toMatchObject({
      status: 502,
      headers: { "x-tollway-error": "upstream_failed" },
      json: { error: { code: "upstream_failed" } },
    });
    expect(entry).toMatchObject({ status: "error", usage: NO_USAGE, cost: "0", charge: "0" });
  });
});

describe("a stream that fails midway is relayed with its error, and its usage is estimated", () => {
  test.each(broken)("%s", async (_name, recording) => {
    const { reply, entry } = await replay(recording);

    expect(eventsOf(reply.text)).toEqual(eventsOf(recording.response.body));
    expect(entry).toMatchObject({ status: "error", estimated: true });
    expect(entry.usage.input).toBeGreaterThan(0);
    expect(entry.usage.output).toBeGreaterThan(0);
  });
});

describe("a hold covers the input that the provider counted", () => {
  test.each(answered)("%s", async (_name, { api, request: recorded, usage }) => {
    const body = new JsonBody(Buffer.from(JSON.stringify(recorded.body)));
    const size = dialectsByPath.get(PATHS[api]).read(body).input({ contextWindow: CONTEXT_WINDOW });
    const realInput = usage.input + usage.cacheRead + usage.cacheWrite;

    expect(size.bound, "the bound").toBeGreaterThanOrEqual(realInput);
    expect((await size.count()).atMost, "the count, with its margin").toBeGreaterThanOrEqual(realInput);
  });
});
