// Every model provider, and the product behind the tool. It keeps its own tally of what it saw and what it reported.
// A prompt has a marker, `[[NUMBER FATE]]`: which call it is, and what the first attempt at it meets.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { Counts, listen, seeded } from "./common.js";
import { framed, replies } from "./replies.js";

const STATUS_OF = { refusal: 400, busy: 429, outage: 503 };

const dialectOf = (path) =>
  /generateContent/i.test(path) ? "gemini" : (/\/(responses|messages|embeddings)/.exec(path)?.[1] ?? "chat");

const sendJson = (response, status, body) =>
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));

function usageFor(body, dialect, fate, random) {
  const input = 5 + random.below(20);
  if (dialect === "embeddings") return { input, cacheRead: 0, output: 0 };
  const cap =
    body.max_tokens ??
    body.max_completion_tokens ??
    body.max_output_tokens ??
    body.generationConfig.maxOutputTokens;
  const output = fate === "overrun" ? 1000 : Math.min(cap, 8 + random.below(40));
  return { input, cacheRead: random.below(3) * 4, output };
}

export async function startProvider(seed) {
  /** For each call's number, `{ model, fate, seenAt }`, with `usage` and `doneAt` once it has reported them. */
  const modelCalls = new Map();
  const toolCalls = [];
  const struck = new Counts();
  const stalled = new Map();

  async function answerModel(path, json, response) {
    const body = JSON.parse(json);
    const [, number, firstFate] = /\[\[(\d+) (\w+)\]\]/.exec(json);
    const attempts = modelCalls.get(number) ?? [];
    const fate = attempts.length === 0 ? firstFate : "served";
    const model = body.model ?? /models\/(\w+)/.exec(path)[1];
    const seen = { model, fate, seenAt: performance.now() };
    modelCalls.set(number, [...attempts, seen]);
    if (fate !== "served" && fate !== "stall") struck.add(`provider: ${fate}`);
    if (STATUS_OF[fate])
      return sendJson(response, STATUS_OF[fate], { error: { message: `A planned ${fate}` } });

    const dialect = dialectOf(path);
    const random = seeded(seed, number, attempts.length);
    const usage = usageFor(body, dialect, fate, random);
    const wantsTool = body.tools && !body.messages.some(({ role }) => role === "tool");
    const { whole, events, opening } = replies[dialect]({
      id: `${number}_${attempts.length}`,
      usage,
      toolArguments: wantsTool && JSON.stringify({ number, fate: "served" }),
    });
    const isStream = body.stream || path.includes("alt=sse");
    if (isStream && fate !== "silence")
      response
        .writeHead(200, { "content-type": "text/event-stream" })
        .write(framed(events.slice(0, opening)));
    if (fate === "silence" || fate === "hang") return;
    if (fate === "stall") await new Promise((resolve) => stalled.set(number, resolve));
    await sleep(random.below(isStream ? 60 : 20));
    if (fate === "reset") return response.socket?.resetAndDestroy();

    Object.assign(seen, { usage, doneAt: performance.now() });
    if (isStream) response.end(framed(events.slice(opening)));
    else sendJson(response, 200, whole);
  }

  function answerTool(json, response) {
    const call = JSON.parse(json);
    toolCalls.push({ ...call, seenAt: performance.now() });
    sendJson(response, call.fate === "served" ? 200 : 500, {});
  }

  const server = createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
    const answer = (json) =>
      request.url === "/stamp" ? answerTool(json, response) : answerModel(request.url, json, response);
    // A request that was cut off never reached the model.
    void text(request).then(answer, () => {});
  });
  return {
    url: `http://127.0.0.1:${await listen(server)}`,
    modelCalls,
    toolCalls,
    struck,
    isStalling: (number) => stalled.has(number),
    resume() {
      for (const resume of stalled.values()) resume();
      stalled.clear();
    },
    close: () => server.close().closeAllConnections(),
  };
}
