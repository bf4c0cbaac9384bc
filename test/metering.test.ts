// What each dialect's usage is charged, and what each refuses so that the charge has a bound.
import { expect, test } from "vitest";
import { clientsFor } from "./support/clients.ts";
import {
  askIn,
  beginStream,
  CALLS,
  dialectOf,
  DIALECTS,
  framed,
  replyIn,
  reported,
  sendReply,
  TEXT,
  USAGE,
} from "./support/dialect-replies.ts";
import { totalBudget } from "./support/gateway.ts";
import { PROVIDER_KEY, startProvider } from "./support/provider.ts";
import { request, serve } from "./support/tollway.ts";

const ALLOW = ["providerTools", "serviceTiers"];
const TIERS = {
  priority: { input: 4, output: 8 },
  flex: { input: 0.5, output: 1 },
  fast: { input: 6, output: 12 },
};
const PLAIN = { input: 1, cacheRead: 0.1, output: 2 };

/** Each speaks every dialect. */
const MODELS = {
  plain: { cost: PLAIN },
  open: { cost: { ...PLAIN, inputAudio: 10, webSearch: 0.01, tiers: TIERS }, allow: ALLOW },
  sonnet: { cost: { input: 3, cacheWrite: 3.75, cacheWrite1h: 6, output: 15 } },
  haiku: { cost: { input: 0.8, cacheRead: 0.08, output: 4 } },
  long: { cost: { ...PLAIN, longContext: { above: 99, input: 2, cacheRead: 0.2, output: 3 } } },
  helper: { cost: { input: 10, output: 50, outputImage: 40 } },
  "chat-only": { cost: PLAIN, provider: "chat" },
  "messages-only": { cost: PLAIN, provider: "messages" },
};

async function start() {
  const provider = await startProvider((call) => sendReply(call));
  const speaking = (dialects) => ({
    type: "openai-compatible",
    url: provider.url,
    apiKey: PROVIDER_KEY,
    onDisconnect: "abort",
    dialects,
  });
  const models = Object.entries(MODELS).map(([name, model]) => [
    name,
    { provider: "all", retries: 0, ...model },
  ]);
  const tollway = await serve({
    providers: {
      all: speaking([...DIALECTS, "embeddings"]),
      chat: speaking(["chat"]),
      messages: speaking(["messages"]),
    },
    models: Object.fromEntries(models),
  });
  const ownKey = await tollway.signUp();

  function call(dialect, { model = "plain", key = ownKey, ...fields } = {}) {
    const { path, body } = askIn(dialect, model, fields);
    return request(tollway.url + path, { key, body });
  }
  const entryOf = (headers) =>
    tollway.admin("GET", `/ledger/${headers["x-tollway-call-id"]}`).then(({ json }) => json);

  /** Makes a call that the provider answers with `{ whole, events }`, and returns its entry. */
  async function meter(dialect, reply, fields) {
    provider.answer = (each) => sendReply(each, reply);
    return entryOf((await call(dialect, fields)).headers);
  }
  return { provider, tollway, key: ownKey, call, entryOf, meter };
}

const counts = (input, output, more) => ({
  input,
  cacheRead: 0,
  cacheWrite: 0,
  output,
  reasoning: 0,
  ...more,
});
const claude = (input_tokens, output_tokens, more) => ({ input_tokens, output_tokens, ...more });
const chat = (prompt_tokens, completion_tokens, more) => ({ prompt_tokens, completion_tokens, ...more });
const cached = (cached_tokens, cache_write_tokens) => ({
  prompt_tokens_details: { cached_tokens, cache_write_tokens },
});
const reasoned = (reasoning_tokens) => ({ completion_tokens_details: { reasoning_tokens } });

/** The case, its dialect, the request's fields, the reported usage, and the entry. */
const REPORTS = [
  [
    "cache writes are priced once",
    "messages",
    { model: "sonnet" },
    claude(3, 550, { cache_creation_input_tokens: 12_304 }),
    { usage: counts(3, 550, { cacheWrite: 12_304 }), cost: "0.054399" },
  ],
  [
    "cache reads",
    "messages",
    { model: "haiku" },
    claude(4, 23, { cache_read_input_tokens: 2455 }),
    { cost: "0.0002916" },
  ],
  [
    "one-hour cache writes",
    "messages",
    { model: "sonnet" },
    claude(0, 10, { cache_creation_input_tokens: 3000, cache_creation: { ephemeral_1h_input_tokens: 1000 } }),
    { cost: "0.01365", details: { cacheWrite1h: 1000 } },
  ],
  ["the last output count replaces the first", "messages", {}, claude(10, 40), { usage: counts(10, 40) }],
  [
    "searches",
    "messages",
    { model: "open" },
    claude(10, 40, { server_tool_use: { web_search_requests: 2 } }),
    { cost: "0.02009" },
  ],
  [
    "fast output",
    "messages",
    { model: "open", speed: "fast" },
    claude(10, 40, { speed: "fast" }),
    { cost: "0.00054", tier: "fast" },
  ],
  [
    "fast output served at the usual speed",
    "messages",
    { model: "open", speed: "fast" },
    claude(10, 40, { speed: "standard" }),
    { cost: "0.00009" },
  ],
  [
    "a compaction pass",
    "messages",
    {},
    claude(220, 8, {
      iterations: [claude(55_196, 100, { type: "compaction" }), claude(220, 8, { type: "message" })],
    }),
    { usage: counts(55_416, 108), cost: "0.055632" },
  ],
  [
    "a compaction pass alone",
    "messages",
    {},
    claude(0, 0, { iterations: [claude(55_196, 100, { type: "compaction" })] }),
    { usage: counts(55_196, 100) },
  ],
  [
    "an advisor, at its own model's rates",
    "messages",
    {},
    claude(300, 30, {
      iterations: [
        claude(100, 10, { type: "message" }),
        claude(1000, 200, { type: "advisor_message", model: "helper" }),
        claude(200, 20, { type: "message", model: "upstream" }),
      ],
    }),
    { usage: counts(1300, 230), cost: "0.02036" },
  ],
  [
    "Gemini's thinking, only in the total",
    "chat",
    {},
    chat(35, 12, { total_tokens: 109 }),
    { usage: counts(35, 74, { reasoning: 62 }) },
  ],
  [
    "xAI's reasoning, beside the output",
    "chat",
    {},
    chat(35, 12, { total_tokens: 147, ...reasoned(100) }),
    { usage: counts(35, 112, { reasoning: 100 }) },
  ],
  [
    "Grok's cache, beside the prompt",
    "chat",
    {},
    chat(10, 5, { total_tokens: 15, ...cached(60) }),
    { usage: counts(10, 5, { cacheRead: 60 }) },
  ],
  [
    "Grok's cache and reasoning, both beside",
    "chat",
    {},
    chat(10, 5, { total_tokens: 115, ...cached(60), ...reasoned(100) }),
    { usage: counts(10, 105, { cacheRead: 60, reasoning: 100 }) },
  ],
  [
    "Mistral's audio, only in the total",
    "chat",
    { model: "open" },
    chat(8, 2, { total_tokens: 385, prompt_audio_seconds: 3 }),
    { usage: counts(383, 2), cost: "0.003762" },
  ],
  [
    "Mistral's cache",
    "chat",
    {},
    chat(100, 2, { num_cached_tokens: 64 }),
    { usage: counts(36, 2, { cacheRead: 64 }) },
  ],
  [
    "OpenRouter's tokens, both read and written",
    "chat",
    {},
    chat(2168, 1, cached(2161, 2161)),
    { usage: counts(0, 1, { cacheRead: 2161, cacheWrite: 7 }) },
  ],
  [
    "more reasoning than output",
    "chat",
    {},
    chat(9, 10, reasoned(11)),
    { usage: counts(9, 10, { reasoning: 10 }) },
  ],
  [
    "input that Gemini's tools read",
    "gemini",
    {},
    { promptTokenCount: 13, toolUsePromptTokenCount: 100, candidatesTokenCount: 8 },
    { usage: counts(113, 8) },
  ],
  ...DIALECTS.flatMap((dialect) => [
    ["a long context", dialect, { model: "long" }, reported[dialect](USAGE), { cost: "0.000266" }],
    [
      "a context just short of long",
      dialect,
      { model: "long" },
      reported[dialect]({ ...USAGE, input: 69 }),
      { cost: "0.000152" },
    ],
    [
      "the priority tier",
      dialect,
      { model: "open", service_tier: "priority" },
      reported[dialect](USAGE),
      { cost: "0.00072" },
    ],
    [
      "the flex tier",
      dialect,
      { model: "open", service_tier: "flex" },
      reported[dialect](USAGE),
      { cost: "0.00009" },
    ],
    ["no usage", dialect, {}, undefined, { estimated: true }],
  ]),
];

/** Puts fields beside `usage`, in the whole reply and in the event that has it. */
function besideUsage({ whole, events }, fields) {
  return {
    whole: { ...whole, ...fields },
    events: events.map((event) => (event.usage ? { ...event, ...fields } : event)),
  };
}

test("reported usage is priced exactly, the same streamed as not", async () => {
  const { meter, tollway } = await start();
  const compound = {
    usage_breakdown: {
      models: [
        { model: "helper", usage: chat(100, 10) },
        { model: "haiku", usage: chat(1000, 100) },
      ],
    },
  };
  const drawn = {
    tools: [{ type: "image_generation", model: "helper" }],
    tool_usage: { image_gen: { input_tokens: 50, output_tokens: 1000 } },
  };
  const blocked = { promptFeedback: { blockReason: "SAFETY" }, usageMetadata: { trafficType: "ON_DEMAND" } };
  const priority = { model: "open", service_tier: "priority" };
  const cases = [
    ...REPORTS.map(([name, dialect, fields, usage, entry]) => [
      name,
      dialect,
      fields,
      replyIn(dialect, { usage }),
      entry,
    ]),
    [
      "Groq's several models",
      "chat",
      {},
      besideUsage(replyIn("chat", { usage: chat(1100, 110) }), compound),
      { usage: counts(1100, 110), cost: "0.0027" },
    ],
    [
      "the image tool",
      "responses",
      {},
      replyIn("responses", drawn),
      { usage: { input: 120, output: 1040 }, cost: "0.040653" },
    ],
    [
      "a blocked prompt",
      "gemini",
      {},
      { whole: blocked, events: [blocked] },
      { estimated: true, usage: { output: 0 } },
    ],
    [
      "an incomplete response",
      "responses",
      {},
      replyIn("responses", { status: "incomplete" }),
      { usage: USAGE },
    ],
    [
      "a failed response",
      "responses",
      {},
      replyIn("responses", { status: "failed", error: { message: "No" } }),
      { status: "error", charge: "0.000153" },
    ],
    [
      "a tier that was not served",
      "chat",
      priority,
      besideUsage(replyIn("chat"), { service_tier: "default" }),
      { cost: "0.000153" },
    ],
    [
      "a tier that was not served",
      "responses",
      priority,
      replyIn("responses", { service_tier: "default" }),
      { cost: "0.000153" },
    ],
  ];

  for (const [name, dialect, fields, reply, entry] of cases) {
    for (const stream of [false, true]) {
      const expected = { status: "ok", estimated: false, ...entry };
      expect
        .soft(await meter(dialect, reply, { ...fields, stream }), `${name}, ${dialect}, stream: ${stream}`)
        .toMatchObject(expected);
    }
  }

  // The provider gave every reply the same id, or in Gemini none.
  expect(await tollway.entries()).toHaveLength(cases.length * 2);
  await tollway.expectSettled();
});

test("a stream's usage is read wherever it rides, and is not taken for the whole if output follows it", async () => {
  const { provider, call, entryOf, meter, tollway, key } = await start();
  const usage = reported.chat(USAGE);
  const [first, second, finish] = replyIn("chat").events;
  const stream = true;

  for (const events of [
    [first, second, { ...finish, usage }],
    [
      { ...first, usage: chat(100, 1) },
      { ...second, usage: chat(100, 2) },
      { ...finish, usage },
    ],
    [first, second, { ...finish, x_groq: { usage } }],
    [first, { ...second, usage }, finish],
  ]) {
    provider.answer = (each) => sendReply(each, { events: [...events, "[DONE]"] });
    const reply = await call("chat", { stream });
    expect(reply.text).toBe(framed([...events, "[DONE]"]));
    expect(await entryOf(reply.headers)).toMatchObject({ estimated: false, usage: USAGE });
  }

  provider.answer = sendReply;
  const unasked = await call("chat", { stream });
  expect(unasked.text).toBe(framed([first, second, finish, "[DONE]"]));
  expect(await entryOf(unasked.headers)).toMatchObject({ estimated: false, usage: USAGE });

  const changed = (dialect, change) => ({
    events: replyIn(dialect).events.map((event) => ({ ...event, ...change(event) })),
  });
  const grown = changed("messages", ({ type }) => type === "message_delta" && { usage: claude(404_500, 40) });
  expect(await meter("messages", grown, { stream })).toMatchObject({
    usage: { input: 404_500, cacheRead: 30 },
  });

  for (const [dialect, reply] of Object.entries({
    chat: { events: [{ ...first, usage: chat(100, 1) }, second, finish, "[DONE]"] },
    messages: changed("messages", ({ type }) => type === "message_delta" && { usage: undefined }),
    gemini: changed("gemini", ({ candidates }) => candidates[0].finishReason && { usageMetadata: undefined }),
  })) {
    const entry = await meter(dialect, reply, { stream });
    expect(entry, dialect).toMatchObject({ status: "ok", estimated: true });
    expect(entry.usage.output, dialect).toBeGreaterThan(1);
  }

  // As llama.cpp does, this provider leaves out every position in a Responses stream.
  const { events } = replyIn("responses", { calls: CALLS });
  const placeless = events.map(({ output_index: _output, content_index: _content, ...event }) => event);
  placeless[0] = { type: "response.created", response: { id: "same-id" } };
  provider.answer = (each) => sendReply(each, { events: placeless });
  expect(await clientsFor(tollway.url, key).responses.streamed({ model: "plain" })).toMatchObject({
    text: TEXT,
    calls: CALLS,
  });
});

test("in each dialect, a stream is charged whether the client waits for its final event or leaves before it", async () => {
  const { provider, tollway, key, entryOf } = await start();

  async function readUpTo(dialect, events, words) {
    provider.answer = (call) => beginStream(call).write(framed(events));
    const { path, body } = askIn(dialect, "plain", { stream: true });
    const headers = { authorization: `Bearer ${key}` };
    const response = await fetch(tollway.url + path, { method: "POST", headers, body: JSON.stringify(body) });
    let received = "";
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      if ((received += text).includes(words)) break;
    }
    return Object.fromEntries(response.headers);
  }

  for (const [dialect, final] of Object.entries({
    chat: "[DONE]",
    responses: "response.completed",
    messages: "message_stop",
    gemini: "finishReason",
  })) {
    const { events } = replyIn(dialect);
    const whole = await readUpTo(dialect, events, final);
    expect(await entryOf(whole), dialect).toMatchObject({ status: "ok", estimated: false, usage: USAGE });

    const left = await readUpTo(dialect, events.slice(0, dialect === "gemini" ? 1 : -2), "Olá");
    expect(await provider.calls.at(-1).closed).toBe("cut");
    await tollway.expectSettled();
    const entry = await entryOf(left);
    expect(entry, dialect).toMatchObject({ status: "cancelled", estimated: true });
    expect(Math.min(entry.usage.input, entry.usage.output, Number(entry.charge))).toBeGreaterThan(0);
  }
});

test("an error in an unusual wrapping still reaches the client as one, without the operator's key", async () => {
  const { provider, call, entryOf } = await start();
  const error = { code: 400, message: `No, ${PROVIDER_KEY}` };
  const opening = framed(replyIn("chat").events.slice(0, 1));

  provider.answer = (each) => each.json([{ error }], 400);
  expect((await call("chat")).json).toEqual({ error: { code: 400, message: "No, [redacted]" } });

  for (const last of [
    `${JSON.stringify({ error })}\n\n`,
    `event: error\ndata: ${JSON.stringify(error)}\n\n`,
  ]) {
    for (const dialect of ["chat", "messages"]) {
      provider.answer = (each) => beginStream(each).end(opening + last);
      const { text, headers } = await call(dialect, { model: "chat-only", stream: true });
      expect(text).toMatch(/data: .*No, \[redacted\].*\n\n$/);
      expect(await entryOf(headers)).toMatchObject({ status: "error", estimated: true });
    }
  }
});

const configured = (generationConfig) => ({ generationConfig });
const turn = (content) => ({ messages: [{ role: "user", content: [content] }] });

/** By dialect: the request's fields, and the name that the refusal must give. */
const OVERRIDES = {
  chat: [
    [{ MAX_TOKENS: 9 }, "MAX_TOKENS"],
    [{ max_output_tokens: 9 }, "max_output_tokens"],
    [{ max_tokens: 0 }, "max_tokens"],
  ],
  responses: [
    [{ max_tokens: 9 }, "max_tokens"],
    [{ Max_Output_Tokens: 9 }, "Max_Output_Tokens"],
    [{ n_predict: 9 }, "n_predict"],
    [{ options: { num_predict: 9 } }, "num_predict"],
    [{ max_output_tokens: -1 }, "max_output_tokens"],
    [{ n: 2 }, "n is not"],
    [{ previousResponseId: "resp_1" }, "previousResponseId"],
  ],
  messages: [
    [{ max_completion_tokens: 9 }, "max_completion_tokens"],
    [{ maxTokens: 9 }, "maxTokens"],
    [{ n_predict: 9 }, "n_predict"],
    [{ n_cmpl: 2 }, "n_cmpl"],
    [{ max_tokens: 1.5 }, "max_tokens"],
    [{ Model: "dearer" }, "Model"],
  ],
  gemini: [
    [configured({ maxOutputTokens: 9, max_output_tokens: 99 }), "max_output_tokens"],
    [{ generationConfig: {}, generation_config: {} }, "generation_config"],
    [configured({ MaxOutputTokens: 9 }), "MaxOutputTokens"],
    [configured({ candidate_count: 9 }), "candidateCount"],
    [configured({ maxOutputTokens: 0 }), "maxOutputTokens"],
  ],
};

const FEATURES = {
  chat: [
    [{ web_search_options: {} }, "web_search_options"],
    [{ service_tier: "flex" }, "service_tier"],
    [{ models: ["x"] }, "models"],
  ],
  responses: [
    [{ tools: [{ type: "web_search" }] }, "web_search"],
    [{ tools: [{ type: "namespace", tools: [{ type: "mcp" }] }] }, "mcp"],
    [{ background: true }, "background"],
    [{ service_tier: "priority" }, "service_tier"],
    [{ reasoning: { mode: "pro" } }, "reasoning.mode"],
    [{ context_management: [{ type: "compaction" }] }, "context_management"],
    [{ previous_response_id: "resp_1" }, "previous_response_id"],
    [{ conversation: { id: "conv_1" } }, "conversation"],
    [{ input: [{ id: "msg_9" }] }, "item_reference"],
    [{ input: [{ role: "user", content: [{ type: "input_file", file_id: "file_1" }] }] }, "file_id"],
  ],
  messages: [
    [{ tools: [{ type: "web_search_20250305", name: "web_search" }] }, "web_search"],
    [{ mcp_servers: [{ name: "docs" }] }, "mcp_servers"],
    [{ speed: "fast" }, "speed"],
    [{ inference_geo: "us" }, "inference_geo"],
    [{ fallbacks: [{ model: "dearer" }] }, "fallbacks"],
    [{ compaction: { type: "summarize" } }, "compaction"],
    [{ context_management: { edits: [{ type: "compact_20260112" }] } }, "compaction"],
    [{ container: "container_1" }, "container"],
    [
      turn({
        type: "tool_result",
        content: [{ type: "image", source: { type: "file", file_id: "file_1" } }],
      }),
      "file_id",
    ],
  ],
  gemini: [
    [{ tools: [{ googleSearch: {} }] }, "googleSearch"],
    [{ tools: { code_execution: {} } }, "code_execution"],
    [{ service_tier: "priority" }, "serviceTier"],
    [{ cached_content: "cachedContents/1" }, "cachedContent"],
    [{ contents: { parts: { file_data: { file_uri: "files/1" } } } }, "fileUri"],
  ],
};

test("what could pass the hold is refused by name, and reaches no provider", async () => {
  const { call, provider, tollway } = await start();

  for (const [table, status] of [
    [OVERRIDES, 400],
    [FEATURES, 403],
  ]) {
    for (const dialect of DIALECTS) {
      for (const [fields, name] of table[dialect]) {
        const refusal = { status, json: { error: { message: expect.stringContaining(name) } } };
        expect.soft(await call(dialect, fields), `${dialect} ${name}`).toMatchObject(refusal);
      }
    }
  }

  expect(provider.calls).toEqual([]);
  expect(await tollway.entries()).toEqual([]);
});

test("the provider gets one cap, never within a thinking budget, and the fields that Tollway does not know", async () => {
  const { call, provider, tollway } = await start();
  const sentFor = async (dialect, fields) => {
    expect(await call(dialect, fields)).toMatchObject({ status: 200 });
    return provider.calls.at(-1).body;
  };

  for (const dialect of DIALECTS) {
    expect(await sentFor(dialect, { never_heard_of: [1] })).toMatchObject({ never_heard_of: [1] });
  }
  expect(await sentFor("gemini", { generation_config: { max_output_tokens: "77", top_k: 3 } })).toEqual({
    contents: expect.anything(),
    generationConfig: { maxOutputTokens: 77, top_k: 3 },
  });
  for (const model of ["plain", "chat-only"]) {
    expect(await sentFor("messages", { model, max_tokens: "77" })).toMatchObject({ max_tokens: 77 });
  }

  // The money buys about 1,900 tokens of output.
  const thinking = [
    ["messages", (budget_tokens) => ({ max_tokens: 9000, thinking: { type: "enabled", budget_tokens } })],
    ["gemini", (thinking_budget) => ({ generation_config: { thinking_config: { thinking_budget } } })],
    ["chat", (max_tokens) => ({ reasoning: { max_tokens } })],
    ["chat", (budget) => ({ model: "messages-only", reasoning_effort: budget > 1024 ? "low" : "minimal" })],
  ];
  for (const [at, [dialect, fieldsFor]] of thinking.entries()) {
    const key = await tollway.signUp(`poor-${at}`, totalBudget(0.004));
    expect(await call(dialect, { key, ...fieldsFor(2048) }), dialect).toMatchObject({ status: 402 });
    const sent = await sentFor(dialect, { key, ...fieldsFor(1024) });
    expect(sent.max_tokens ?? sent.generationConfig.maxOutputTokens).toSatisfy(
      (cap) => cap > 1024 && cap < 2000,
    );
  }
});

test("a token that resumes a reply is held for as a whole context window", async () => {
  const { call, tollway } = await start();
  const key = await tollway.signUp("modest", totalBudget(0.5));
  expect(await call("messages", { key, resumption: { type: "enabled", token: "a" } })).toMatchObject({
    status: 402,
  });
  expect(await call("gemini", { key, continuationToken: "a" })).toMatchObject({ status: 402 });
  expect(await call("messages", { key, resumption: { type: "enabled" } })).toMatchObject({ status: 200 });
});

const tool = { name: "f", description: "d" };
const schema = { type: "object" };

/** Requests that use every field which is read, for their values to be swapped one at a time. */
const FULL_REQUESTS = {
  chat: {
    messages: [
      {
        role: "user",
        content: [
          { type: "image_url", image_url: { url: "data:image/png;base64,AA" } },
          { type: "file", file: { file_data: "data:application/pdf;base64,AA" } },
        ],
      },
      {
        role: "assistant",
        tool_calls: [{ id: "1", type: "function", function: { name: "f", arguments: "{}" } }],
      },
      { role: "tool", tool_call_id: "1", content: [{ type: "input_audio", input_audio: { data: "AA" } }] },
    ],
    tools: [{ type: "function", function: { ...tool, parameters: schema } }],
    stream_options: { include_usage: true },
    reasoning: { effort: "low" },
    modalities: ["text"],
    service_tier: "auto",
  },
  responses: {
    input: [
      { role: "user", content: [{ type: "input_image", image_url: "data:image/png;base64,AA" }] },
      { type: "reasoning", id: "rs_1", summary: [], encrypted_content: "tollway1.e30" },
      { type: "function_call", id: "fc_1", call_id: "1", name: "f", arguments: "{}" },
      { type: "function_call_output", call_id: "1", output: "ok" },
    ],
    tools: [{ type: "function", ...tool, parameters: schema }],
    reasoning: { effort: "low" },
    max_output_tokens: 2000,
  },
  messages: {
    system: [{ type: "text", text: "s", cache_control: { ttl: "1h" } }],
    messages: [
      { role: "assistant", content: [{ type: "tool_use", id: "1", name: "f", input: {} }] },
      {
        role: "user",
        content: [
          {
            type: "tool_result",
            tool_use_id: "1",
            content: [{ type: "image", source: { type: "base64", media_type: "image/png", data: "AA" } }],
          },
        ],
      },
    ],
    tools: [{ type: "custom", ...tool, input_schema: schema }],
    thinking: { type: "enabled", budget_tokens: 1024 },
    context_management: { edits: [{ type: "clear_thinking_20251015" }] },
  },
  gemini: {
    contents: [
      {
        parts: [
          { inlineData: { mimeType: "image/png", data: "AA" } },
          { fileData: { fileUri: "https://files.invalid/a" } },
        ],
      },
    ],
    tools: [{ functionDeclarations: [tool] }],
    generationConfig: {
      candidateCount: 1,
      responseModalities: ["TEXT"],
      thinkingConfig: { thinkingBudget: 1 },
    },
  },
};

/** Every copy of `value` in which one place, at any depth, holds `odd`. */
function swaps(value, odd) {
  if (typeof value !== "object") return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    [odd, ...swaps(inner, odd)].map((changed) => Object.assign(structuredClone(value), { [key]: changed })),
  );
}

test("a value of the wrong type is never a 500", async () => {
  const { call, provider, tollway } = await start();
  provider.answer = (each) => each.json(replyIn(dialectOf(each)).whole);
  const roads = [
    ...DIALECTS.map((dialect) => [dialect, "plain"]),
    ["chat", "messages-only"],
    ["responses", "messages-only"],
    ["messages", "chat-only"],
  ];

  for (const [dialect, model] of roads) {
    // The object cannot be made a string.
    const requests = [null, 7, [null], { toString: 1 }].flatMap((odd) => swaps(FULL_REQUESTS[dialect], odd));
    const replies = await Promise.all(requests.map((fields) => call(dialect, { ...fields, model })));
    expect
      .soft(
        requests.filter((_, at) => replies[at].status >= 500),
        `${dialect} to ${model}`,
      )
      .toEqual([]);
    expect(replies.map(({ status }) => status)).toContain(200);
  }
  await tollway.expectSettled();
});
