// Whole replies in the dialects other than Chat.
export const message = (usage = {}) => ({
  id: "msg_1",
  type: "message",
  role: "assistant",
  content: [{ type: "text", text: "Hi é" }],
  stop_reason: "end_turn",
  usage: { input_tokens: 10, output_tokens: 20, ...usage },
});

export const messageEvents = [
  { type: "message_start", message: { ...message({ output_tokens: 1 }), content: [], stop_reason: null } },
  { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
  { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "Hi é" } },
  { type: "content_block_stop", index: 0 },
  { type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 20 } },
  { type: "message_stop" },
];

export const responseOf = (id, fields = {}) => ({
  id,
  object: "response",
  status: "completed",
  output: [{ id: `msg_of_${id}`, type: "message", content: [{ type: "output_text", text: "Hi" }] }],
  usage: { input_tokens: 10, output_tokens: 20, total_tokens: 30 },
  ...fields,
});

export const unfinished = (id) => responseOf(id, { status: "queued", output: [], usage: null });

export const generated = {
  candidates: [{ content: { parts: [{ text: "Hi" }] }, finishReason: "STOP" }],
  usageMetadata: { promptTokenCount: 10, candidatesTokenCount: 20 },
};

/** Answers an unstreamed call in the dialect of its path, with 10 tokens in and 20 out. */
export function answerInKind(call) {
  if (/\/messages|\/invoke/.test(call.path)) return call.json(message());
  if (call.path.includes("/responses")) return call.json(responseOf("resp_1"));
  return call.path.includes(":generateContent") ? call.json(generated) : call.reply();
}
