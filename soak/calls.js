// The kinds of call, and what a client makes of each reply.
import { LAST_WORDS } from "./replies.js";

const CAP = 64;
export const RUN_SPEND = "0.01";
/** Longer than any fault lasts, so a call that takes this long has hung. */
const PATIENCE_MS = 80_000;

const turns = (content) => [{ role: "user", content }];

/** `last` is in a stream's final event. */
const DIALECTS = {
  chat: (model, prompt, stream) => ({
    path: "/v1/chat/completions",
    body: { model, messages: turns(prompt), max_tokens: CAP, stream },
    last: "[DONE]",
  }),
  responses: (model, input, stream) => ({
    path: "/v1/responses",
    body: { model, input, max_output_tokens: CAP, stream },
    last: "response.completed",
  }),
  messages: (model, prompt, stream) => ({
    path: "/v1/messages",
    body: { model, messages: turns(prompt), max_tokens: CAP, stream },
    last: "message_stop",
  }),
  gemini: (model, text, stream) => ({
    path: `/v1beta/models/${model}:${stream ? "streamGenerateContent?alt=sse" : "generateContent"}`,
    body: { contents: [{ role: "user", parts: [{ text }] }], generationConfig: { maxOutputTokens: CAP } },
    last: '"STOP"',
  }),
};

/** `DIALECT to MODEL` is translated where the model's provider speaks another. */
export const MIX = {
  "chat to gpt": 50,
  "responses to gpt": 20,
  "messages to claude": 25,
  "gemini to gemini": 15,
  "chat to claude": 10,
  "responses to claude": 5,
  "messages to llama": 10,
  "chat to llama": 10,
  "chat to retried": 10,
  "chat to backed": 10,
  embeddings: 14,
  tool: 20,
  run: 1,
};

function requestFor({ number, kind, fate, isStream }) {
  const prompt = `[[${number} ${fate}]] ${"Every car pays its toll at the gate. ".repeat(5)}`;
  if (kind === "embeddings")
    return { path: "/v1/embeddings", body: { model: "embedder", input: prompt }, signs: ['"embedding":['] };
  if (kind === "run") {
    const body = {
      id: number,
      goal: prompt,
      model: "patient",
      tags: { number },
      limits: { spend: RUN_SPEND },
    };
    return { path: "/v1/runs", body, signs: [] };
  }
  if (kind === "tool") {
    const params = { name: "stamp", arguments: { number, fate } };
    return {
      path: "/mcp",
      body: { jsonrpc: "2.0", id: 1, method: "tools/call", params },
      signs: ["Stamped"],
    };
  }
  const [dialect, model] = kind.split(" to ");
  const { path, body, last } = DIALECTS[dialect](model, prompt, isStream);
  return { path, body, signs: isStream ? [LAST_WORDS, last] : [LAST_WORDS] };
}

/**
 * Resolves with `{ outcome, id, charge }`: `served`, `left`, `hung`, `cut off`, Tollway's code or a status,
 * and the entry and the charge that the reply named. `leaves` is `midway`, or milliseconds.
 */
export async function send(dispatcher, origin, call, credentials) {
  const { path, body, signs } = requestFor(call);
  const headers = {
    ...credentials,
    "content-type": "application/json",
    accept: "application/json, text/event-stream; tollway=charge",
    "mcp-protocol-version": "2025-11-25",
    "x-tollway-tags": `number=${call.number}`,
  };
  const abort = new AbortController();
  const isImpatient = typeof call.leaves === "number";
  const timer = setTimeout(
    () => abort.abort(isImpatient ? "left" : "hung"),
    isImpatient ? call.leaves : PATIENCE_MS,
  );
  try {
    const options = {
      origin,
      path,
      method: "POST",
      headers,
      body: JSON.stringify(body),
      signal: abort.signal,
    };
    const reply = await dispatcher.request(options);
    let text = "";
    for await (const bytes of reply.body) {
      if (call.leaves === "midway" && reply.statusCode === 200) return { outcome: "left" };
      text += bytes;
    }
    const named = (header, pattern) => reply.headers[header] ?? pattern.exec(text)?.[1];
    const isServed = reply.statusCode < 300 && signs.every((sign) => text.includes(sign));
    const failure = reply.statusCode < 300 ? "failed midway" : `status ${reply.statusCode}`;
    return {
      outcome: isServed ? "served" : (named("x-tollway-error", /"tollway\/error":"(\w+)"/) ?? failure),
      id: named("x-tollway-call-id", /"tollway\/callId":"(\w+)"/),
      charge: named("x-tollway-charge", /(?:x-tollway-charge: |"tollway\/charge":")([\d.]+)/),
      text: isServed ? undefined : text.slice(-300),
    };
  } catch (error) {
    return { outcome: abort.signal.reason ?? "cut off", text: error.message };
  } finally {
    clearTimeout(timer);
  }
}
