import { createHash, createHmac } from "node:crypto";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { setImmediate as nextTurn } from "node:timers/promises";
import Anthropic from "@anthropic-ai/sdk";
import { EventStreamCodec } from "@smithy/core/event-streams";
import OpenAI from "openai";
import { expect, test } from "vitest";
import { listen, makeCertificates, startProxy } from "./support/network.ts";
import { completion, PROVIDER_KEY, startProvider, usageOf } from "./support/provider.ts";
import { answerInKind, messageEvents } from "./support/replies.ts";
import { chatBody, request, serve, serveFile, writeConfig } from "./support/tollway.ts";

const cost = { input: 1, output: 2 };
const bearer = { authorization: `Bearer ${PROVIDER_KEY}` };

/** A model for each provider, under the provider's name. */
const modelsFor = (providers) =>
  Object.fromEntries(
    Object.keys(providers).map((name) => [name, { provider: name, model: "m", cost, retries: 0 }]),
  );

test("each type finds its route and sends its key, with a missing or an extra version", async () => {
  const mock = await startProvider(answerInKind);
  const { origin } = new URL(mock.url);
  const deployment = "/openai/deployments/d";
  const usual = ["", "/", "/v1", "/v1/v1/"];
  const azure = { "api-key": PROVIDER_KEY };
  const rows = [
    ...["openai", "openai-compatible", "ollama", "vllm", "llamacpp"].map((type) => [
      type,
      usual,
      "/v1/chat/completions",
      bearer,
    ]),
    ["openai-compatible", ["/api/paas/v4"], "/api/paas/v4/chat/completions", bearer],
    ["openrouter", ["/api", "/api/v1"], "/api/v1/chat/completions", bearer],
    ["anthropic", usual, "/v1/messages", { "x-api-key": PROVIDER_KEY, "anthropic-version": "2023-06-01" }],
    ["gemini", ["", "/v1", "/v1beta", "/v1beta/openai/"], "/v1beta/openai/chat/completions", bearer],
    ["azure", ["", "/openai", "/openai/v1/", "/openai/v1/v1"], "/openai/v1/chat/completions", azure],
    [
      "azure",
      [`${deployment}?api-version=2024-10-21`],
      `${deployment}/chat/completions?api-version=2024-10-21`,
      azure,
    ],
    ["bedrock", ["", "/v1", "/openai/v1"], "/openai/v1/chat/completions", bearer],
  ];
  const cases = rows.flatMap(([type, bases, path, headers]) =>
    bases.map((base) => ({
      name: type + base,
      config: { type, url: origin + base, apiKey: PROVIDER_KEY },
      path,
      headers,
    })),
  );
  const providers = Object.fromEntries(cases.map(({ name, config }) => [name, config]));
  const tollway = await serve({ providers, models: modelsFor(providers) });
  const key = await tollway.signUp();

  for (const { name, path, headers } of cases) {
    expect((await tollway.chat(key, { model: name })).headers["x-tollway-charge"], name).toBe("0.00005");
    expect(mock.calls.at(-1), name).toMatchObject({ path, headers });
    expect("authorization" in mock.calls.at(-1).headers, name).toBe(headers === bearer);
  }

  await request(`${tollway.url}/v1beta/models/gemini:generateContent`, { key, body: { contents: [] } });
  expect(mock.calls.at(-1)).toMatchObject({
    path: "/v1beta/models/m:generateContent",
    headers: { "x-goog-api-key": PROVIDER_KEY },
  });

  // A deployment has no Responses route, so that dialect is translated.
  const { name, path } = cases.find((each) => each.path.startsWith(deployment));
  const reply = await request(`${tollway.url}/v1/responses`, { key, body: { model: name, input: "Hi" } });
  expect([reply.status, mock.calls.at(-1).path]).toEqual([200, path]);
  await tollway.expectSettled();
});

const AWS = {
  accessKeyId: "AKIDOFTHETESTS",
  secretAccessKey: "secret/of+the/tests",
  sessionToken: "token-of-the-tests",
};

/** Signature Version 4, worked out from what arrived. */
function expectSigned({ method, path, headers, text }) {
  const sha256 = (data) => createHash("sha256").update(data).digest("hex");
  const hmac = (key, data) => createHmac("sha256", key).update(data).digest();
  const names = /SignedHeaders=([^,]+)/.exec(headers.authorization)[1].split(";");
  const canonical = [
    method,
    path.split("/").map(encodeURIComponent).join("/"),
    "",
    names.map((name) => `${name}:${headers[name]}\n`).join(""),
    names.join(";"),
    sha256(text),
  ].join("\n");
  const scope = [headers["x-amz-date"].slice(0, 8), "eu-west-1", "bedrock", "aws4_request"];
  const toSign = ["AWS4-HMAC-SHA256", headers["x-amz-date"], scope.join("/"), sha256(canonical)].join("\n");
  const signature = hmac(scope.reduce(hmac, `AWS4${AWS.secretAccessKey}`), toSign).toString("hex");
  expect(names).toEqual(expect.arrayContaining(["host", "x-amz-date", "x-amz-security-token"]));
  expect(headers.authorization).toBe(
    `AWS4-HMAC-SHA256 Credential=${AWS.accessKeyId}/${scope.join("/")}, SignedHeaders=${names.join(";")}, Signature=${signature}`,
  );
}

const codec = new EventStreamCodec(
  (bytes) => Buffer.from(bytes).toString(),
  (text) => Buffer.from(text),
);
const frame = (headers, payload) =>
  codec.encode({
    headers: Object.fromEntries(
      Object.entries(headers).map(([name, value]) => [name, { type: "string", value }]),
    ),
    body: Buffer.from(JSON.stringify(payload)),
  });
const eventFrames = messageEvents.map((event) =>
  frame(
    { ":message-type": "event", ":event-type": "chunk" },
    { bytes: Buffer.from(JSON.stringify(event)).toString("base64") },
  ),
);
const exception = frame(
  { ":message-type": "exception", ":exception-type": "throttlingException" },
  { message: "Slow down" },
);

const inFrames =
  (frames, size = Infinity) =>
  async ({ response }) => {
    response.writeHead(200, { "content-type": "application/vnd.amazon.eventstream" });
    const bytes = Buffer.concat(frames);
    for (let at = 0; at < bytes.length; at += size) {
      response.write(bytes.subarray(at, at + size));
      await nextTurn();
    }
    response.end();
  };

test("bedrock: keys, signatures, invoke and the binary stream, with the official clients", async () => {
  const mock = await startProvider(answerInKind);
  const url = new URL(mock.url).origin;
  const tollway = await serve({
    providers: {
      signed: { type: "bedrock", url, region: "eu-west-1", aws: AWS },
      keyed: { type: "bedrock", url, apiKey: PROVIDER_KEY },
    },
    models: { "signed/*": { provider: "signed", cost, retries: 0 }, "keyed/*": { provider: "keyed", cost } },
  });
  const apiKey = await tollway.signUp();
  const anthropic = new Anthropic({ baseURL: tollway.url, apiKey, authToken: null, maxRetries: 0 });
  const openai = new OpenAI({ baseURL: `${tollway.url}/v1`, apiKey, maxRetries: 0 });
  const claude = "us.anthropic.claude-sonnet-4-5-20250929-v1:0";
  const ask = chatBody({ model: `signed/${claude}`, max_tokens: 100 });

  for (const id of [claude, `arn:aws:bedrock:eu-west-1:123456789012:inference-profile/${claude}`]) {
    const headers = { "anthropic-beta": "one, two" };
    const reply = await anthropic.messages.create({ ...ask, model: `signed/${id}` }, { headers });
    expect(reply.content[0].text).toBe("Hi é");
    const call = mock.calls.at(-1);
    expectSigned(call);
    expect(call.path).toBe(`/model/${encodeURIComponent(id)}/invoke`);
    expect(call.body).toEqual({
      anthropic_version: "bedrock-2023-05-31",
      anthropic_beta: ["one", "two"],
      max_tokens: 100,
      messages: ask.messages,
    });
  }
  await openai.chat.completions.create(chatBody({ model: "signed/openai.gpt-oss-120b-1:0" }));
  expectSigned(mock.calls.at(-1));
  await openai.responses.create({ model: "keyed/openai.gpt-oss-120b-1:0", input: "Hi" });
  expect(mock.calls.at(-1)).toMatchObject({ path: "/openai/v1/responses", headers: bearer });
  await anthropic.messages.create({ ...ask, model: `keyed/${claude}` });
  expect(mock.calls.at(-1).headers).toMatchObject(bearer);

  for (const size of [1, 7, 100, Infinity]) {
    mock.answer = inFrames(eventFrames, size);
    expect((await anthropic.messages.stream(ask).finalMessage()).content[0].text).toBe("Hi é");
    expect(await openai.chat.completions.stream(ask).finalContent()).toBe("Hi é");
    expect(mock.calls.at(-1).path).toMatch(/\/invoke-with-response-stream$/);
  }
  expect(new Set((await tollway.entries()).map(({ status, cost }) => status + cost))).toEqual(
    new Set(["ok0.00005"]),
  );

  const corrupt = Buffer.from(eventFrames[3]).fill(0, 20, 24);
  for (const [last, wording] of [
    [exception, /Slow down/],
    [corrupt, /corrupt/],
    [eventFrames[3].subarray(0, 30), /mid-reply/],
  ]) {
    mock.answer = inFrames([...eventFrames.slice(0, 3), last], 50);
    await expect(anthropic.messages.stream(ask).finalMessage()).rejects.toThrow(wording);
    expect((await tollway.entries()).at(-1).status).toBe("error");
  }
  mock.answer = (call) => call.json({ message: "Too many" }, 429);
  await expect(anthropic.messages.create(ask)).rejects.toMatchObject({
    status: 429,
    error: { error: { type: "rate_limit_error", message: "Too many" } },
  });
  await tollway.expectSettled();
});

test("a proxy and a CA come from the config, and nothing from the environment", async () => {
  const { ca, ...identity } = makeCertificates();
  const received = [];
  const answer = (incoming, response) => {
    received.push(incoming.headers);
    incoming.resume().on("end", () => response.end(JSON.stringify(completion(usageOf(10, 20)))));
  };
  const plain = `http://${await listen(createServer(answer))}`;
  const secureHost = await listen(createTlsServer(identity, answer));
  const secure = `https://${secureHost}`;
  const { seen, host } = await startProxy("me:p@ss word");
  const proxy = `http://me:p%40ss%20word@${host}`;
  const wrong = `http://me:wrong@${host}`;
  const tunnel = `CONNECT ${secureHost}`;
  const cases = {
    direct: [{ url: plain, type: "bedrock" }, 200, []],
    trusted: [{ url: secure, ca: "ca.pem" }, 200, []],
    untrusted: [{ url: secure }, 502, []],
    proxied: [{ url: plain, proxy }, 200, [`POST ${plain}/v1/chat/completions`, `CONNECT ${plain.slice(7)}`]],
    tunnelled: [{ url: secure, proxy, ca: "ca.pem" }, 200, [tunnel, tunnel]],
    tunnelledUntrusted: [{ url: secure, proxy }, 502, [tunnel, tunnel]],
    refused: [{ url: plain, proxy: wrong }, 502, [expect.any(String), expect.any(String)]],
    refusedTunnel: [{ url: secure, proxy: wrong, ca: "ca.pem" }, 502, [tunnel, tunnel]],
  };
  const passthrough = { "POST /v1/rerank": { cost: 1 } };
  const providers = Object.fromEntries(
    Object.entries(cases).map(([name, [config]]) => [
      name,
      Object.assign({ type: "vllm", passthrough }, config),
    ]),
  );
  const variables = ["HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "http_proxy", "https_proxy"].map((name) => [
    name,
    proxy,
  ]);
  const env = {
    ...Object.fromEntries(variables),
    AWS_ACCESS_KEY_ID: "AKIDUNUSED",
    AWS_SECRET_ACCESS_KEY: "unused",
    AWS_BEARER_TOKEN_BEDROCK: "unused",
  };
  const tollway = await serveFile(
    await writeConfig({ providers, models: modelsFor(providers) }, { "ca.pem": ca }),
    { env },
  );
  const key = await tollway.signUp();

  for (const [name, [, status, atProxy]] of Object.entries(cases)) {
    const called = await tollway.chat(key, { model: name });
    const passed = await request(`${tollway.url}/providers/${name}/v1/rerank`, { key, body: {} });
    expect([called.status, passed.status, seen.splice(0)], name + called.text + passed.text).toEqual([
      status,
      status,
      atProxy,
    ]);
  }
  expect(received.filter((headers) => headers.authorization)).toEqual([]);
  await tollway.expectSettled();
});

test("vLLM's cache is salted by tenant, whatever salt a client names", async () => {
  const mock = await startProvider(answerInKind);
  const providers = { fast: { type: "vllm", url: mock.url } };
  const tollway = await serve({ providers, models: modelsFor(providers) });
  const [acme, other] = [await tollway.signUp("acme"), await tollway.signUp("other")];
  async function saltOf(key, path, body) {
    expect((await request(`${tollway.url}/v1/${path}`, { key, body })).status).toBe(200);
    return mock.calls.at(-1).body.cache_salt;
  }
  const salt = await saltOf(acme, "chat/completions", chatBody());
  expect(salt).toHaveLength(43);
  expect(await saltOf(acme, "responses", { model: "fast", input: "Hi" })).toBe(salt);
  expect(await saltOf(acme, "messages", chatBody({ max_tokens: 50 }))).toBe(salt);
  for (const cache_salt of [undefined, salt, "acme"]) {
    expect(await saltOf(other, "chat/completions", chatBody({ cache_salt }))).not.toBe(salt);
  }
});

test("DeepSeek, Groq, Mistral and xAI are priced by their catalogs, with their own ways to count", async () => {
  const million = usageOf(1_000_000, 1_000_000);
  const cases = [
    [
      "deepseek",
      "deepseek-chat",
      { usage: { ...million, prompt_cache_hit_tokens: 400_000 } },
      { input: 600_000, cacheRead: 400_000 },
    ],
    ["groq", "llama-3.3-70b-versatile", { x_groq: { usage: million } }, {}, "1.38"],
    ["mistral", "mistral-large-2411", { usage: million }, {}, "8"],
    [
      "x-ai",
      "grok-3-mini",
      { usage: { ...million, total_tokens: 3_000_000 } },
      { reasoning: 1_000_000 },
      "1.3",
    ],
  ];
  const mock = await startProvider();
  const tollway = await serve({
    providers: Object.fromEntries(
      cases.map(([catalog]) => [catalog, { type: "openai-compatible", url: mock.url, catalog }]),
    ),
    models: Object.fromEntries(cases.map(([provider, model]) => [model, { provider }])),
  });
  const key = await tollway.signUp();
  // DeepSeek's rates follow the time of day.
  for (const [provider, model, report, usage, cost = expect.stringMatching(/[1-9]/)] of cases) {
    mock.answer = (call) =>
      call.events(
        { choices: [{ index: 0, delta: { content: "Hi" }, finish_reason: "stop" }], ...report },
        "[DONE]",
      );
    expect((await tollway.chat(key, { model, stream: true, max_completion_tokens: 50 })).status).toBe(200);
    expect((await tollway.entries()).at(-1)).toMatchObject({ provider, estimated: false, usage, cost });
    const { body } = mock.calls.at(-1);
    expect([body.max_tokens, "stream_options" in body]).toEqual([50, provider !== "mistral"]);
  }
  await tollway.expectSettled();
});
