// Good requests and replies that use as many fields as they can, for the fuzzers to spoil.
import { readdirSync, readFileSync } from "node:fs";
import { CALLS, replyIn, reported, USAGE } from "../../../test/support/dialect-replies.ts";
import { encodeState } from "../src/translation/chat-provider/reasoning-state.ts";

/** Every snake_case name and quoted word in these folders' source, so a new field is fuzzed once it is read. */
export function wordsIn(...folders) {
  const sources = folders.flatMap((folder) => {
    const url = new URL(`../src/${folder}/`, import.meta.url);
    const files = readdirSync(url, { recursive: true }).filter((file) => file.endsWith(".ts"));
    return files.map((file) => readFileSync(new URL(file, url), "utf8"));
  });
  return [...new Set(sources.join().match(/(?<=")[\w.]+(?=")|\b[a-z]+_[a-z_\d]+\b/g))].sort();
}

const IMAGE = "data:image/png;base64,AAAA";
const THOUGHT = { type: "thinking", thinking: "Hm", signature: "s" };
const DETAIL = { type: "reasoning.text", text: "Hm", index: 0 };
const STATE = encodeState({ field: "reasoning", details: [DETAIL], calls: [{ id: "a", extra_content: {} }] });
const CALL = { id: "a", type: "function", function: { name: "look", arguments: '{"x":1}' } };
const text = (type) => ({ type, text: "Hello", cache_control: { type: "ephemeral", ttl: "1h" } });

export const REQUESTS = {
  chat: {
    model: "m",
    stream: true,
    stream_options: { include_usage: true },
    max_tokens: 5000,
    n: 1,
    stop: ["END"],
    reasoning: { effort: "low" },
    response_format: { type: "json_schema", json_schema: { schema: {} } },
    tools: [{ type: "function", function: { name: "look", parameters: {} } }],
    tool_choice: { type: "allowed_tools", allowed_tools: { mode: "auto", tools: [CALL] } },
    messages: [
      { role: "system", content: "Be brief" },
      { role: "user", content: [text("text"), { type: "image_url", image_url: { url: IMAGE } }] },
      {
        role: "assistant",
        content: "Looking",
        tool_calls: [CALL],
        thinking_blocks: [{ ...THOUGHT, after: { characters: 2, calls: 1 } }],
      },
      { role: "tool", tool_call_id: "a", content: [{ type: "file", file: { file_data: "JVBER" } }] },
    ],
  },
  messages: {
    model: "m",
    stream: true,
    max_tokens: 5000,
    system: [text("text")],
    stop_sequences: ["END"],
    thinking: { type: "enabled", budget_tokens: 1024 },
    context_management: { edits: [{ type: "clear_thinking_20251015" }] },
    tools: [{ name: "look", input_schema: {}, input_examples: [{}] }],
    tool_choice: { type: "tool", name: "look" },
    messages: [
      { role: "user", content: [{ type: "document", source: { type: "content", content: [text("text")] } }] },
      {
        role: "assistant",
        content: [
          { ...THOUGHT, signature: STATE },
          { type: "tool_use", id: "a", name: "look", input: { x: 1 } },
        ],
      },
      {
        role: "user",
        content: [
          {
            type: "tool_result",
            tool_use_id: "a",
            content: [{ type: "image", source: { type: "base64", media_type: "image/png", data: "AAAA" } }],
          },
        ],
      },
    ],
  },
  responses: {
    model: "m",
    stream: true,
    max_output_tokens: 5000,
    instructions: "Be brief",
    reasoning: { effort: "low" },
    text: { format: { type: "json_schema", schema: {} } },
    tools: [
      { type: "function", name: "look", parameters: {} },
      { type: "namespace", name: "n", tools: [{ type: "custom", name: "patch", format: { type: "text" } }] },
    ],
    tool_choice: { type: "function", name: "look" },
    input: [
      { role: "user", content: [text("input_text"), { type: "input_image", image_url: IMAGE }] },
      { type: "reasoning", id: "r", summary: [{ text: "Hm" }], encrypted_content: STATE },
      { type: "function_call", call_id: "a", name: "look", arguments: '{"x":1}' },
      { type: "function_call_output", call_id: "a", output: "Done" },
    ],
  },
  gemini: {
    model: "m",
    cachedContent: "cachedContents/a",
    generation_config: { maxOutputTokens: 5000, candidateCount: 2, thinkingConfig: { thinkingBudget: 9 } },
    tools: [{ functionDeclarations: [] }, { googleSearch: {} }],
    contents: [
      { parts: [{ text: "Hello" }, { inlineData: { mimeType: "audio/wav", data: "AAAA" } }] },
      { parts: [{ functionResponse: { parts: [{ fileData: { fileUri: "files/a" } }] } }] },
    ],
  },
  embeddings: { model: "m", input: ["Hello", [1, 2]], provider: { order: ["a"] } },
};

export const headOf = (dialect) => ({
  url: dialect === "gemini" ? "/v1beta/models/m:streamGenerateContent?alt=sse" : "/",
  headers: {},
});

const usageIn = (dialect) => reported[dialect](USAGE);
const replyWith = (dialect, usage, more) =>
  replyIn(dialect, { calls: CALLS, usage: { ...usageIn(dialect), ...usage }, ...more });

function chatReply() {
  const { whole, events } = replyWith("chat", { server_tool_use: { web_search_requests: 1 } });
  const thinking = { reasoning: "Hm", reasoning_details: [DETAIL], thinking_blocks: [THOUGHT] };
  const more = { service_tier: "flex", usage_breakdown: { models: [{ model: "b", usage: whole.usage }] } };
  Object.assign(whole.choices[0].message, thinking);
  Object.assign(events[0].choices[0].delta, thinking);
  Object.assign(events.at(-2), more);
  return { whole: { ...whole, ...more }, events };
}

function messagesReply() {
  const iterations = [usageIn("messages"), { ...usageIn("messages"), model: "b" }];
  const { whole, events } = replyWith("messages", { iterations });
  const thinking = [
    { type: "content_block_start", index: 9, content_block: THOUGHT },
    { type: "content_block_stop", index: 9 },
  ];
  return {
    whole: { ...whole, content: [THOUGHT, ...whole.content] },
    events: events.toSpliced(1, 0, ...thinking),
  };
}

function responsesReply() {
  const reply = replyWith("responses", {}, { tool_usage: { image_gen: { output_tokens: 9 } } });
  // As llama.cpp opens a stream, which is then mended.
  delete reply.events[0].response.output;
  return reply;
}

export const REPLIES = {
  chat: chatReply(),
  messages: messagesReply(),
  responses: responsesReply(),
  gemini: replyWith("gemini", { promptTokensDetails: [{ modality: "AUDIO", tokenCount: 9 }] }),
  embeddings: {
    whole: { data: [{ embedding: [0.5] }], usage: { prompt_tokens: 9 } },
    events: [{ error: "No" }],
  },
};
