// What the provider says in each dialect: `whole`, or as `events`, of which the first `opening` have some of the text.
const [HALF, REST] = ["The toll is paid", ", so drive on."];
export const LAST_WORDS = REST;

function chat({ id, usage: { input, cacheRead, output }, toolArguments }) {
  const usage = {
    prompt_tokens: input + cacheRead,
    completion_tokens: output,
    prompt_tokens_details: { cached_tokens: cacheRead },
  };
  const toolCall = { id, type: "function", function: { name: "stamp", arguments: toolArguments } };
  const last = { content: REST, ...(toolArguments && { tool_calls: [{ index: 0, ...toolCall }] }) };
  const finish_reason = toolArguments ? "tool_calls" : "stop";
  const message = { role: "assistant", ...last, content: HALF + REST };
  const chunk = (delta, more) => ({ id, choices: [{ index: 0, delta, ...more }] });
  return {
    whole: { id, object: "chat.completion", choices: [{ index: 0, message, finish_reason }], usage },
    opening: 1,
    events: [
      chunk({ role: "assistant", content: HALF }),
      chunk(last),
      chunk({}, { finish_reason }),
      { id, choices: [], usage },
      "[DONE]",
    ],
  };
}

function responses({ id, usage: { input, cacheRead, output } }) {
  const usage = {
    input_tokens: input + cacheRead,
    output_tokens: output,
    input_tokens_details: { cached_tokens: cacheRead },
  };
  const content = [{ type: "output_text", text: HALF + REST }];
  const item = { id: `msg_${id}`, type: "message", role: "assistant", content };
  const whole = { id: `resp_${id}`, object: "response", status: "completed", output: [item], usage };
  const place = { item_id: item.id, output_index: 0, content_index: 0 };
  return {
    whole,
    opening: 3,
    events: [
      { type: "response.created", response: { ...whole, status: "in_progress", output: [], usage: null } },
      { type: "response.output_item.added", output_index: 0, item: { ...item, content: [] } },
      ...[HALF, REST].map((delta) => ({ type: "response.output_text.delta", ...place, delta })),
      { type: "response.output_item.done", output_index: 0, item },
      { type: "response.completed", response: whole },
    ],
  };
}

function messages({ id, usage: { input, cacheRead, output } }) {
  const usage = { input_tokens: input, cache_read_input_tokens: cacheRead, output_tokens: output };
  const head = { id, type: "message", role: "assistant" };
  return {
    whole: { ...head, content: [{ type: "text", text: HALF + REST }], stop_reason: "end_turn", usage },
    opening: 3,
    events: [
      { type: "message_start", message: { ...head, content: [], usage: { ...usage, output_tokens: 1 } } },
      { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
      ...[HALF, REST].map((text) => ({
        type: "content_block_delta",
        index: 0,
        delta: { type: "text_delta", text },
      })),
      { type: "content_block_stop", index: 0 },
      { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: output } },
      { type: "message_stop" },
    ],
  };
}

function gemini({ usage: { input, cacheRead, output } }) {
  const usage = {
    promptTokenCount: input + cacheRead,
    cachedContentTokenCount: cacheRead,
    candidatesTokenCount: output,
  };
  const chunk = (text, finishReason, usageMetadata) => ({
    candidates: [{ index: 0, content: { role: "model", parts: [{ text }] }, finishReason }],
    usageMetadata,
  });
  return {
    whole: chunk(HALF + REST, "STOP", usage),
    opening: 1,
    events: [chunk(HALF), chunk(REST, "STOP", usage)],
  };
}

const embeddings = ({ usage: { input } }) => ({
  whole: {
    object: "list",
    data: [{ object: "embedding", index: 0, embedding: [0.25, -0.5] }],
    usage: { prompt_tokens: input, total_tokens: input },
  },
});

export const replies = { chat, responses, messages, gemini, embeddings };

export const framed = (events) =>
  events
    .map((event) => {
      const name = event.type ? `event: ${event.type}\n` : "";
      return `${name}data: ${event === "[DONE]" ? event : JSON.stringify(event)}\n\n`;
    })
    .join("");
