// What the load sends and the provider answers. It never varies, so a reply is checked byte for byte.
import { conversation } from "./prose.js";

export const MODEL = "bench";
export const PATH = "/v1/chat/completions";
export const USAGE = { prompt_tokens: 200, completion_tokens: 200, total_tokens: 400 };
export const CHUNK_GAP_MS = 5;

const BYTES = 1024;
const CHUNKS = 200;
const WORDS = Array.from({ length: CHUNKS }, (_, index) => ` word${index}`);

const json = (value) => Buffer.from(JSON.stringify(value));

/** The JSON of `shape(text)`, with as much text as brings it to size. */
function padded(shape) {
  const room = BYTES - JSON.stringify(shape("")).length;
  return json(shape("".padEnd(room, "Every car pays its toll at the gate. ")));
}

/** The provider finds its `manner` in the text, which every gateway passes on. */
const request = (fields, manner = "") =>
  padded((text) => ({
    model: MODEL,
    messages: [{ role: "user", content: manner + text }],
    max_tokens: 256,
    ...fields,
  }));

const envelope = (object) => ({ id: "chatcmpl-bench", object, created: 1_700_000_000, model: MODEL });

const event = (choices, usage = null) =>
  `data: ${JSON.stringify({ ...envelope("chat.completion.chunk"), choices, usage })}\n\n`;

export const delta = (fields, reason = null) => event([{ index: 0, delta: fields, finish_reason: reason }]);

const eventsOf = (body) =>
  Array.from(body.toString().matchAll(/^data: ?(\{.*)/gm), ([, data]) => JSON.parse(data));
const hasUsage = ({ usage }) => Object.keys(USAGE).every((name) => usage?.[name] === USAGE[name]);
const textOf = (reply) => JSON.parse(reply).choices[0].message.content;

export const wholeCall = {
  request: request({}),
  reply: padded((content) => ({
    ...envelope("chat.completion"),
    choices: [{ index: 0, message: { role: "assistant", content }, finish_reason: "stop" }],
    usage: USAGE,
  })),
  saysTheSame: (body) => textOf(body) === textOf(wholeCall.reply) && hasUsage(JSON.parse(body)),
};

/** Answered after a while, as a model would, so that calls overlap. */
export const slowCall = { ...wholeCall, request: request({}, "[slow]") };

export const largeCall = (bytes) => ({
  ...wholeCall,
  request: json({ model: MODEL, messages: conversation(bytes), max_tokens: 256 }),
});

export const STREAM_ENDING = `${delta({}, "stop")}${event([], USAGE)}data: [DONE]\n\n`;
const STREAMING = { stream: true, stream_options: { include_usage: true } };

export const streamChunks = WORDS.map((content, index) => {
  const text = delta({ ...(index === 0 && { role: "assistant" }), content });
  return Buffer.from(index === CHUNKS - 1 ? text + STREAM_ENDING : text);
});

export const streamedCall = {
  request: request(STREAMING),
  reply: Buffer.concat(streamChunks),
  saysTheSame(body) {
    const events = eventsOf(body);
    const text = events.map(({ choices }) => choices[0]?.delta.content ?? "").join("");
    return text === WORDS.join("") && events.some(hasUsage) && body.includes("[DONE]");
  },
};

/** An Anthropic client's call, which the same provider answers with the same chunks. */
export const translatedCall = {
  path: "/v1/messages",
  headers: { "anthropic-version": "2023-06-01" },
  request: request({ stream: true }),
  isRight(body) {
    const events = eventsOf(body);
    const [ending, stop] = events.slice(-2);
    const text = events.map((each) => each.delta?.text ?? "").join("");
    const isWhole = stop?.type === "message_stop" && ending.usage.output_tokens === USAGE.completion_tokens;
    return isWhole && text === WORDS.join("");
  },
};

/** Stops after its first chunk, until the provider is told to go on. */
export const heldCall = { ...streamedCall, request: request(STREAMING, "[held]") };

/** Each chunk's text is the time at which the provider wrote it, on the clock that all processes share. */
export const STAMP = /@(\d+)@/g;
export const stampedCall = {
  request: request(STREAMING, "[stamped]"),
  isRight: (body) => body.toString().match(STAMP)?.length === CHUNKS && body.includes(STREAM_ENDING),
};
