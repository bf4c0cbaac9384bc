// The ways in which providers report usage, each with the entry that it calls for.
import { DIALECTS, reported, USAGE } from "./dialect-replies.ts";

export const counts = (input, output, more) => ({
  input,
  cacheRead: 0,
  cacheWrite: 0,
  output,
  reasoning: 0,
  ...more,
});
export const claude = (input_tokens, output_tokens, more) => ({ input_tokens, output_tokens, ...more });
export const chat = (prompt_tokens, completion_tokens, more) => ({
  prompt_tokens,
  completion_tokens,
  ...more,
});
const cached = (cached_tokens, cache_write_tokens) => ({
  prompt_tokens_details: { cached_tokens, cache_write_tokens },
});
const reasoned = (reasoning_tokens) => ({ completion_tokens_details: { reasoning_tokens } });

/** The case, its dialect, the request's fields, the reported usage, and the entry. */
export const REPORTS = [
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
