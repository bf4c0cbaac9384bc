// What each dialect refuses or caps, so that the charge has a bound.
import { expect, test } from "vitest";
import { dialectOf, DIALECTS, replyIn } from "./support/dialect-replies.ts";
import { totalBudget } from "./support/gateway.ts";
import { sharedMeter } from "./support/meter.ts";

const start = sharedMeter();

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
