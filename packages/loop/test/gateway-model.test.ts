import { expect, test, vi } from "vitest";
import { gatewayModel, runLoop } from "../src/index.ts";
import { chatServer, KEY, says, stoppedServer } from "./servers.ts";

const ask = (url, options = {}) =>
  runLoop({
    goal: "Hello.",
    limits: { retries: 0 },
    model: gatewayModel({ url, key: KEY, model: "fast", ...options }),
  });

test.each([
  ["", ""],
  ["/", ""],
  ["/v1", ""],
  ["/v1/", ""],
  ["/agents/", "/agents"],
  ["/v1/chat/completions", ""],
])("a URL that ends in %j reaches the chat route", async (end, prefix) => {
  const { url, requests } = await chatServer(says("Hi."));
  await ask(url + end);
  expect(requests[0].path).toBe(`${prefix}/v1/chat/completions`);
});

test("sends the key and the cap through the given fetch, and no empty list of tools", async () => {
  const { url, requests } = await chatServer(says("Hi."));
  const ownFetch = vi.fn(fetch);
  await ask(url, { key: `${KEY}\n`, maxOutputTokens: 50, stream: false, fetch: ownFetch });
  expect(ownFetch).toHaveBeenCalledOnce();
  expect(requests[0].headers.authorization).toBe(`Bearer ${KEY}`);
  expect(requests[0].body).toEqual({
    model: "fast",
    messages: [{ role: "user", content: "Hello." }],
    max_completion_tokens: 50,
  });
});

test("reports usage as the ledger counts it, with the entry and its charge", async () => {
  const usage = {
    prompt_tokens: 100,
    prompt_tokens_details: { cached_tokens: 60, cache_write_tokens: 10 },
    completion_tokens: 20,
    completion_tokens_details: { reasoning_tokens: 5 },
  };
  const headers = { "x-tollway-call-id": "call_1", "x-tollway-charge": "0.00012" };
  const { url } = await chatServer({ headers, body: { ...says("Hi.").body, usage } });
  expect((await ask(url)).events[1]).toMatchObject({
    usage: { input: 30, cacheRead: 60, cacheWrite: 10, output: 20, reasoning: 5 },
    callId: "call_1",
    charge: "0.00012",
  });
});

test.each([
  [{ content: [{ type: "thinking" }, { type: "text", text: "Hi." }] }, "Hi."],
  [{ content: null, refusal: "No." }, "No."],
  [{ content: null, tool_calls: null }, ""],
])("reads the message %j", async (message, output) => {
  const { url } = await chatServer({ body: { choices: [{ message }] } });
  expect(await ask(url)).toMatchObject({ stopReason: "done", output });
});

test.each([
  [
    {
      status: 404,
      headers: { "x-tollway-error": "model_not_found" },
      body: { error: { message: "No model." } },
    },
    "answered 404 model_not_found: No model.",
  ],
  [{ status: 502, body: "<h1>Bad Gateway</h1>" }, "answered 502: <h1>Bad Gateway</h1>"],
  [{ status: 503, body: "" }, "answered 503: an empty body"],
  [{ body: "<html>" }, "answered 200, but not with a chat completion: <html>"],
  [
    { body: { error: { message: "Overloaded." } } },
    "answered 200, but not with a chat completion: Overloaded.",
  ],
  [(response) => response.destroy(), "failed: other side closed"],
])("a failure names its cause: %#", async (reply, cause) => {
  const { url } = await chatServer(reply);
  expect(await ask(url)).toMatchObject({
    stopReason: "failed",
    error: expect.stringContaining(`${url} ${cause}`),
  });
});

test("a refused connection is named", async () => {
  const url = await stoppedServer();
  expect((await ask(url)).error).toBe(`The model call to ${url} failed: connection refused`);
});

test.each([
  [{ url: undefined }, /^url must be/],
  [{ url: "localhost:4100" }, /^url must be/],
  [{ url: "http://me:secret@127.0.0.1" }, /^url must be/],
  [{ key: "" }, /^key is empty/],
  [{ key: "two\nlines" }, /^key is empty/],
])("%j is refused at once", (options, message) => {
  expect(() => gatewayModel({ url: "http://127.0.0.1", key: KEY, model: "fast", ...options })).toThrow(
    message,
  );
});
