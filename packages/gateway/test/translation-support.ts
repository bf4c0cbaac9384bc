import Anthropic from "@anthropic-ai/sdk";
import OpenAI from "openai";
import { translations } from "../src/translation/index.ts";

const TARGET = { model: "claude-sonnet-4-5", maxOutputTokens: 64_000 };
export const HELLO = [{ role: "user", content: "Hello" }];
const SMALLEST = {
  chat: { messages: HELLO },
  messages: { messages: HELLO, max_tokens: 100 },
  responses: { input: "Hello" },
};

const overTheWire = (value) => JSON.parse(JSON.stringify(value));
const clientOf = (pair) => pair.split(">")[0];
const bodyFor = (pair, fields) => ({ model: "alias", ...SMALLEST[clientOf(pair)], ...fields });

export const translate = (pair, fields = {}, target = {}) =>
  translations[pair](overTheWire(bodyFor(pair, fields)), { ...TARGET, ...target });

/** What the provider receives. */
export const sent = (pair, fields = {}, target = {}) => overTheWire(translate(pair, fields, target).request);

export const whole = (pair, reply, fields = {}) => overTheWire(translate(pair, fields).reply(reply));

export function streamed(pair, events, fields = {}) {
  const stream = translate(pair, { ...fields, stream: true }).newStream();
  return [...events.flatMap((event) => overTheWire(stream.push(event))), ...overTheWire(stream.end())];
}

/** What the official SDK's stream helper makes of the translated events. */
export async function accumulated(pair, events, fields = {}) {
  const frames = streamed(pair, events, fields).map(
    (event) => `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
  );
  const options = {
    apiKey: "test-key",
    authToken: null,
    baseURL: "http://127.0.0.1:1",
    maxRetries: 0,
    fetch: async () => new Response(frames.join(""), { headers: { "content-type": "text/event-stream" } }),
  };
  const body = bodyFor(pair, fields);
  const helpers = {
    chat: () => new OpenAI(options).chat.completions.stream(body).finalChatCompletion(),
    messages: () => new Anthropic(options).messages.stream(body).finalMessage(),
    responses: () => new OpenAI(options).responses.stream(body).finalResponse(),
  };
  return overTheWire(await helpers[clientOf(pair)]());
}

export const chunk = (delta, finish_reason = null) => ({
  id: "chatcmpl-1",
  model: "served",
  choices: [{ index: 0, delta, finish_reason }],
});

export const callChunk = ({ name, json, ...call }) =>
  chunk({ tool_calls: [{ ...call, function: { name, arguments: json } }] });

export const completion = (message, finish_reason = "stop", usage) => ({
  id: "chatcmpl-1",
  model: "served",
  choices: [{ index: 0, message: { role: "assistant", ...message }, finish_reason }],
  usage,
});

export const chatCall = (id, name, json = "{}") => ({
  id,
  type: "function",
  function: { name, arguments: json },
});

export const message = (
  content,
  stop_reason = "end_turn",
  usage = { input_tokens: 10, output_tokens: 5 },
) => ({
  id: "msg_1",
  type: "message",
  role: "assistant",
  model: "served",
  content,
  stop_reason,
  usage,
});

export function pieces(text, size) {
  return Array.from({ length: Math.ceil(text.length / size) }, (_, at) =>
    text.slice(at * size, (at + 1) * size),
  );
}

function blockAsStreamed(block, size) {
  const deltas = (type, field, text) => pieces(text, size).map((piece) => ({ type, [field]: piece }));
  if (block.type === "text") return [{ ...block, text: "" }, deltas("text_delta", "text", block.text)];
  if (block.type === "thinking") {
    const signature = { type: "signature_delta", signature: block.signature };
    return [
      { ...block, thinking: "", signature: "" },
      [...deltas("thinking_delta", "thinking", block.thinking), signature],
    ];
  }
  if (block.type !== "tool_use") return [block, []];
  // Anthropic streams no JSON at all for a call without arguments.
  const json = JSON.stringify(block.input).replace(/^\{\}$/, "");
  const first = { type: "input_json_delta", partial_json: "" };
  return [{ ...block, input: {} }, [first, ...deltas("input_json_delta", "partial_json", json)]];
}

/** A Messages reply as its stream. */
export function messageEvents({ content, stop_reason, stop_details = null, usage, ...rest }, size = 3) {
  return [
    { type: "message_start", message: { ...rest, content: [], usage: { ...usage, output_tokens: 1 } } },
    { type: "ping" },
    ...content.flatMap((block, index) => {
      const [content_block, deltas] = blockAsStreamed(block, size);
      return [
        { type: "content_block_start", index, content_block },
        ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
        { type: "content_block_stop", index },
      ];
    }),
    {
      type: "message_delta",
      delta: { stop_reason, stop_details },
      usage: { input_tokens: null, output_tokens: usage.output_tokens },
    },
    { type: "message_stop" },
  ];
}

const textIn = (list, type, field) =>
  list
    .filter((item) => item.type === type)
    .map((item) => item[field])
    .join("");

/** What a reply says, whatever its dialect. `tokens` is all input, cached input and output. */
export function gist(reply) {
  const { usage } = reply;
  if (reply.choices) {
    const { content, tool_calls } = reply.choices[0].message;
    return {
      text: content ?? "",
      calls: (tool_calls ?? []).map(({ id, function: call }) => [id, call.name, JSON.parse(call.arguments)]),
      tokens: usage && [
        usage.prompt_tokens,
        usage.prompt_tokens_details.cached_tokens,
        usage.completion_tokens,
      ],
    };
  }
  if (reply.output) {
    const parts = reply.output.flatMap((item) => item.content ?? []);
    const calls = reply.output.filter((item) => item.type === "function_call");
    return {
      text: textIn(parts, "output_text", "text"),
      calls: calls.map((call) => [call.call_id, call.name, JSON.parse(call.arguments)]),
      tokens: usage && [usage.input_tokens, usage.input_tokens_details.cached_tokens, usage.output_tokens],
    };
  }
  const cached = usage.cache_read_input_tokens ?? 0;
  const calls = reply.content.filter((block) => block.type === "tool_use");
  return {
    text: textIn(reply.content, "text", "text"),
    calls: calls.map(({ id, name, input }) => [id, name, input]),
    tokens: [
      usage.input_tokens + cached + (usage.cache_creation_input_tokens ?? 0),
      cached,
      usage.output_tokens,
    ],
  };
}

/** The request fields with which a client sends a reply back, and a result for each of its calls. */
export function nextTurn(reply) {
  const ids = gist(reply).calls.map(([id]) => id);
  if (reply.choices) {
    const results = ids.map((id) => ({ role: "tool", tool_call_id: id, content: "done" }));
    return { messages: [...HELLO, reply.choices[0].message, ...results, ...HELLO] };
  }
  if (reply.output) {
    const results = ids.map((id) => ({ type: "function_call_output", call_id: id, output: "done" }));
    return { input: [...HELLO, ...reply.output, ...results, ...HELLO] };
  }
  const results = ids.map((id) => ({ type: "tool_result", tool_use_id: id, content: "done" }));
  return {
    messages: [...HELLO, { role: "assistant", content: reply.content }, { role: "user", content: results }],
  };
}
