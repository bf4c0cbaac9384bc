// What a provider of each dialect sends for one reply: whole, or as a stream's events.
export const TEXT = "Olá, 世界 😀";

export const CALLS = [
  { name: "weather", input: { city: "São Paulo" } },
  { name: "clock", input: {} },
];

/** As the ledger has it. Every dialect can say all of these. */
export const USAGE = { input: 70, cacheRead: 30, cacheWrite: 0, output: 40, reasoning: 5 };

const halves = (text) => [Array.from(text).slice(0, 3).join(""), Array.from(text).slice(3).join("")];

function chat({ text, calls, usage }) {
  const head = { id: "same-id", created: 1, model: "upstream" };
  const toolCalls = calls.map(({ name, input }, at) => ({
    id: `call_${at}`,
    type: "function",
    function: { name, arguments: JSON.stringify(input) },
  }));
  const finish_reason = calls.length > 0 ? "tool_calls" : "stop";
  const message = { role: "assistant", content: text, tool_calls: calls.length > 0 ? toolCalls : undefined };
  const chunk = (delta, more) => ({ ...head, choices: [{ index: 0, delta, finish_reason: null, ...more }] });
  return {
    whole: { ...head, object: "chat.completion", choices: [{ index: 0, message, finish_reason }], usage },
    events: [
      ...halves(text).map((content) => chunk({ role: "assistant", content })),
      ...toolCalls.flatMap(({ function: { name, arguments: json }, ...call }, index) => [
        chunk({ tool_calls: [{ index, ...call, function: { name, arguments: "" } }] }),
        ...halves(json).map((part) => chunk({ tool_calls: [{ index, function: { arguments: part } }] })),
      ]),
      chunk({}, { finish_reason }),
      ...(usage ? [{ ...head, choices: [], usage }] : []),
      "[DONE]",
    ],
  };
}

function responses({ text, calls, usage, status = "completed", ...more }) {
  const head = { id: "same-id", object: "response", created_at: 1, model: "upstream", error: null };
  const part = { type: "output_text", text, annotations: [] };
  const message = { id: "msg_1", type: "message", role: "assistant", content: [part] };
  const items = calls.map(({ name, input }, at) => ({
    id: `fc_${at}`,
    type: "function_call",
    call_id: `call_${at}`,
    name,
    arguments: JSON.stringify(input),
  }));
  const whole = { ...head, status, output: [message, ...items], usage, ...more };
  const place = { item_id: "msg_1", output_index: 0, content_index: 0 };
  const events = [
    ["created", { response: { ...head, status: "in_progress", output: [], usage: null } }],
    ["output_item.added", { output_index: 0, item: { ...message, content: [] } }],
    ["content_part.added", { ...place, part: { ...part, text: "" } }],
    ...halves(text).map((delta) => ["output_text.delta", { ...place, delta }]),
    ["output_item.done", { output_index: 0, item: message }],
    ...items.flatMap((item, at) => [
      ["output_item.added", { output_index: at + 1, item: { ...item, arguments: "" } }],
      ["function_call_arguments.delta", { item_id: item.id, output_index: at + 1, delta: item.arguments }],
      ["output_item.done", { output_index: at + 1, item }],
    ]),
    [status, { response: whole }],
  ];
  return {
    whole,
    events: events.map(([name, fields], at) => ({
      type: `response.${name}`,
      sequence_number: at,
      ...fields,
    })),
  };
}

function messages({ text, calls, usage }) {
  const head = { id: "same-id", type: "message", role: "assistant", model: "upstream" };
  const uses = calls.map((call, at) => ({ type: "tool_use", id: `call_${at}`, ...call }));
  const stop_reason = calls.length > 0 ? "tool_use" : "end_turn";
  const block = (index, content_block, deltas) => [
    { type: "content_block_start", index, content_block },
    ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
  const { output_tokens, output_tokens_details, iterations, ...inputs } = usage ?? {};
  return {
    whole: { ...head, content: [{ type: "text", text }, ...uses], stop_reason, usage },
    events: [
      {
        type: "message_start",
        message: { ...head, content: [], usage: usage && { ...inputs, output_tokens: 1 } },
      },
      { type: "ping" },
      ...block(
        0,
        { type: "text", text: "" },
        halves(text).map((half) => ({ type: "text_delta", text: half })),
      ),
      ...uses.flatMap((use, at) =>
        block(
          at + 1,
          { ...use, input: {} },
          halves(JSON.stringify(use.input)).map((partial_json) => ({
            type: "input_json_delta",
            partial_json,
          })),
        ),
      ),
      {
        type: "message_delta",
        delta: { stop_reason },
        usage: usage && { input_tokens: null, output_tokens, output_tokens_details, iterations },
      },
      { type: "message_stop" },
    ],
  };
}

function gemini({ text, calls, usage }) {
  const chunk = (parts, finishReason, usageMetadata) => ({
    candidates: [{ index: 0, content: { role: "model", parts }, finishReason }],
    usageMetadata,
  });
  const callParts = calls.map(({ name, input }) => ({ functionCall: { name, args: input } }));
  const [first, second] = halves(text);
  // The prompt's count can fall between chunks.
  const early = usage && { promptTokenCount: usage.promptTokenCount + 2 };
  return {
    whole: chunk([{ text }, ...callParts], "STOP", usage),
    events: [
      chunk([{ text: first }], undefined, early),
      chunk([{ text: second }, ...callParts], "STOP", usage),
    ],
  };
}

/** Ledger counts, as each dialect reports them. */
export const reported = {
  chat: ({ input, cacheRead, output, reasoning }) => ({
    prompt_tokens: input + cacheRead,
    completion_tokens: output,
    total_tokens: input + cacheRead + output,
    prompt_tokens_details: { cached_tokens: cacheRead },
    completion_tokens_details: { reasoning_tokens: reasoning },
  }),
  responses: ({ input, cacheRead, output, reasoning }) => ({
    input_tokens: input + cacheRead,
    output_tokens: output,
    total_tokens: input + cacheRead + output,
    input_tokens_details: { cached_tokens: cacheRead },
    output_tokens_details: { reasoning_tokens: reasoning },
  }),
  messages: ({ input, cacheRead, output, reasoning }) => ({
    input_tokens: input,
    cache_read_input_tokens: cacheRead,
    output_tokens: output,
    output_tokens_details: { thinking_tokens: reasoning },
  }),
  gemini: ({ input, cacheRead, output, reasoning }) => ({
    promptTokenCount: input + cacheRead,
    cachedContentTokenCount: cacheRead,
    candidatesTokenCount: output - reasoning,
    thoughtsTokenCount: reasoning,
  }),
};

export const DIALECTS = ["chat", "responses", "messages", "gemini"];

/** Returns `{ whole, events }`. `usage` is in the dialect's own words. */
export const replyIn = (dialect, said = {}) =>
  ({ chat, responses, messages, gemini })[dialect]({
    text: TEXT,
    calls: [],
    usage: reported[dialect](USAGE),
    ...said,
  });

/** The events up to the first that has some of the text. */
export function openingIn(dialect) {
  const { events } = replyIn(dialect);
  return events.slice(0, events.findIndex((event) => JSON.stringify(event).includes("Olá")) + 1);
}

export function errorIn(dialect, status, message) {
  if (dialect === "gemini") return { error: { code: status, message, status: "INVALID_ARGUMENT" } };
  const error = { type: "invalid_request_error", message };
  return dialect === "messages" ? { type: "error", error } : { error: { ...error, code: "providers_own" } };
}

export function dialectOf({ path }) {
  if (/generateContent/i.test(path)) return "gemini";
  return /\/(responses|messages|embeddings)/.exec(path)?.[1] ?? "chat";
}

export const framed = (events) =>
  events
    .map((event) =>
      event === "[DONE]"
        ? "data: [DONE]\n\n"
        : `${event.type ? `event: ${event.type}\n` : ""}data: ${JSON.stringify(event)}\n\n`,
    )
    .join("");

const isStreamed = (call) => call.body.stream === true || call.path.includes("alt=sse");

export const beginStream = ({ response }) => response.writeHead(200, { "content-type": "text/event-stream" });

/** Answers a mock provider's call, streamed if that was asked for. */
export function sendReply(call, { whole, events } = replyIn(dialectOf(call))) {
  if (isStreamed(call)) beginStream(call).end(framed(events));
  else call.json(whole);
}

/** The path and the least body of a client's call. */
export function askIn(dialect, model, { stream, ...fields } = {}) {
  if (dialect === "gemini") {
    const path = `/v1beta/models/${model}:${stream ? "streamGenerateContent?alt=sse" : "generateContent"}`;
    return { path, body: { contents: [{ role: "user", parts: [{ text: "Hello" }] }], ...fields } };
  }
  const turns =
    dialect === "responses" ? { input: "Hello" } : { messages: [{ role: "user", content: "Hello" }] };
  return {
    path: `/v1/${dialect === "chat" ? "chat/completions" : dialect}`,
    body: { model, ...turns, stream, ...fields },
  };
}
