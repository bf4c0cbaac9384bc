import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { emptyDatabase } from "./support/database.ts";
import { startProvider, textChunk } from "./support/provider.ts";
import { generated, messageEvents, responseOf, unfinished } from "./support/replies.ts";
import { ADMIN_KEY, chatBody, serve } from "./support/tollway.ts";

/** Every spelling of the key has this in it. */
const CANARY = "CANARY0123456789";
const KEY = `sk-op/${CANARY}+x`;
const error = { message: `The key ${KEY} is over its quota`, type: "api_error" };
const errorJson = JSON.stringify({ type: "error", error });
const quotingHeaders = {
  "x-request-id": KEY,
  "request-id": KEY,
  "retry-after": KEY,
  "x-should-retry": KEY,
  "content-disposition": KEY,
  "www-authenticate": KEY,
  "content-type": `application/json; key="${KEY}"`,
};

function openingOf({ path }) {
  if (path.includes("/messages")) return messageEvents.slice(0, 3);
  if (path.includes("/responses")) return [{ type: "response.created", response: unfinished("resp_other") }];
  return path.includes("/models/")
    ? [{ candidates: [{ content: generated.candidates[0].content }] }]
    : [textChunk("Hi")];
}

async function writeSplit({ response }, text) {
  const at = text.indexOf(CANARY) + 5;
  response.write(text.slice(0, at));
  await sleep(5);
  response.end(text.slice(at));
}

const FAILURES = {
  "a 401": (call) => call.json({ error }, 401),
  JSON: (call) => call.json({ error }, 429),
  "JSON with escaped slashes": ({ response }) =>
    response.writeHead(400).end(errorJson.replaceAll("/", "\\/")),
  "an error in a 200": (call) => call.json({ type: "error", error }),
  "plain text, split": (call) => (call.response.writeHead(500), writeSplit(call, error.message)),
  "plain text in a 200": ({ response }) => response.end(error.message),
  "a stream's first event": (call) => call.events(errorJson).then(() => call.response.end()),
  "a later event, split": (call) =>
    call.events(...openingOf(call)).then(() => writeSplit(call, `data: ${errorJson}\n\n`)),
  "an error's headers": (call) => call.json({}, 400, quotingHeaders),
  "a 200's headers": (call) => call.json({}, 200, quotingHeaders),
  "a redirect": ({ response }) =>
    response.writeHead(307, { location: `/login?key=${encodeURIComponent(KEY)}` }).end(KEY),
  "a reply that is not HTTP": ({ response }) => response.socket.end(`${KEY}\r\n\r\n`),
};

const modelCalls = (stream) => [
  ...["openai", "anthropic", "openai-compatible"].flatMap((model) => [
    ["POST", "/v1/chat/completions", chatBody({ model, stream })],
    ["POST", "/v1/messages", chatBody({ model, stream, max_tokens: 50 })],
    ["POST", "/v1/responses", { model, stream, input: "Hi" }],
  ]),
  [
    "POST",
    `/v1beta/models/gemini:${stream ? "streamGenerateContent?alt=sse" : "generateContent"}`,
    { contents: [] },
  ],
];

const CALLS = [
  ...modelCalls(false),
  ...modelCalls(true),
  ["POST", "/v1/embeddings", { model: "openai", input: "Hi" }],
  ["POST", "/v1/messages/count_tokens", chatBody({ model: "anthropic" })],
  ["POST", "/providers/openai/v1/rerank", {}],
  ["GET", "/v1/responses/resp_kept"],
  ["GET", "/v1/responses/resp_kept/input_items"],
  ["POST", "/v1/responses/resp_kept/cancel"],
  ["DELETE", "/v1/responses/resp_kept"],
];

test("a provider's key is in no reply, log, metric or database file, whatever fails", async () => {
  const mock = await startProvider();
  const database = await emptyDatabase();
  const types = ["openai", "anthropic", "gemini", "openai-compatible"];
  const passthrough = { "POST /v1/rerank": { cost: 1 } };
  const tollway = await serve({
    database,
    logLevel: "debug",
    providers: Object.fromEntries(
      types.map((type) => [type, { type, url: mock.url, apiKey: KEY, passthrough }]),
    ),
    models: Object.fromEntries(
      types.map((provider) => [
        provider,
        { provider, cost: { input: 1, output: 2 }, retries: 0, allow: ["background"] },
      ]),
    ),
  });
  const key = await tollway.signUp();
  async function send(method, path, body, as = key) {
    const reply = await fetch(tollway.url + path, {
      method,
      headers: { authorization: `Bearer ${as}` },
      body: JSON.stringify(body),
      redirect: "manual",
    });
    return JSON.stringify([...reply.headers]) + (await reply.text());
  }

  const leaks = [];
  for (const [failure, answer] of Object.entries(FAILURES)) {
    mock.answer = (call) => call.json(responseOf("resp_kept"));
    await send("POST", "/v1/responses", { model: "openai", input: "Hi" });
    mock.answer = answer;
    for (const call of CALLS) {
      const before = mock.calls.length;
      if ((await send(...call)).includes(CANARY)) leaks.push(`${failure}: ${JSON.stringify(call)}`);
      expect(mock.calls.length, JSON.stringify(call)).toBe(before + 1);
    }
  }

  mock.answer = (call) => call.json(unfinished("resp_slow"));
  await send("POST", "/v1/responses", { model: "openai", input: "Hi", background: true });
  // Deleting it makes Tollway ask after it at once.
  for (const answer of [
    ...Object.values(FAILURES),
    (call) => call.json(responseOf("resp_slow", { status: "failed", error })),
  ]) {
    mock.answer = answer;
    if ((await send("DELETE", "/v1/responses/resp_slow")).includes(CANARY)) leaks.push("background");
  }
  expect(leaks).toEqual([]);
  await tollway.expectSettled();

  const metrics = await send("GET", "/metrics", undefined, ADMIN_KEY);
  expect(metrics).toContain("open_calls");
  const { stdout, stderr } = await tollway.kill("SIGKILL");
  expect(stdout).toContain("Settled a call");
  const files = readdirSync(dirname(database)).map((name) =>
    readFileSync(join(dirname(database), name), "latin1"),
  );
  expect([metrics, stdout, stderr, ...files].map((text) => text.includes(CANARY))).not.toContain(true);
});
