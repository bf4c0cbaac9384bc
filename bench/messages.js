// What the load sends and the provider answers. It never varies, so a reply is checked byte for byte.
export const MODEL = "bench";
export const PATH = "/v1/chat/completions";
export const USAGE = { prompt_tokens: 200, completion_tokens: 200, total_tokens: 400 };
export const CHUNK_GAP_MS = 5;

const BYTES = 1024;
const CHUNKS = 200;

/** The JSON of `shape(text)`, with as much text as brings it to size. */
function padded(shape) {
  const room = BYTES - JSON.stringify(shape("")).length;
  return Buffer.from(JSON.stringify(shape("".padEnd(room, "Every car pays its toll at the gate. "))));
}

const request = (fields) =>
  padded((content) => ({ model: MODEL, messages: [{ role: "user", content }], max_tokens: 256, ...fields }));

const envelope = (object) => ({ id: "chatcmpl-bench", object, created: 1_700_000_000, model: MODEL });

const event = (choices, usage = null) =>
  `data: ${JSON.stringify({ ...envelope("chat.completion.chunk"), choices, usage })}\n\n`;

const delta = (fields, reason = null) => event([{ index: 0, delta: fields, finish_reason: reason }]);

export const wholeCall = {
  request: request({}),
  reply: padded((content) => ({
    ...envelope("chat.completion"),
    choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }],
    usage: USAGE,
  })),
};

export const streamChunks = Array.from({ length: CHUNKS }, (_, index) => {
  const text = delta({ ...(index === 0 && { role: "assistant" }), content: ` word${index}` });
  const ending = `${delta({}, "stop")}${event([], USAGE)}data: [DONE]\n\n`;
  return Buffer.from(index === CHUNKS - 1 ? text + ending : text);
});

export const streamedCall = {
  request: request({ stream: true, stream_options: { include_usage: true } }),
  reply: Buffer.concat(streamChunks),
};
