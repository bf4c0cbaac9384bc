import { once } from "node:events";
import { request } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { check } from "@tollway/base";
import OpenAI from "openai";
import { afterAll, describe, expect, onTestFinished, test, vi } from "vitest";
import { testReplies } from "../src/test-provider/script.ts";
import { startTestProvider } from "../src/test-provider/server.ts";

vi.mock("node:timers/promises", async (original) => {
  const timers = await original();
  return { ...timers, setTimeout: vi.fn(timers.setTimeout) };
});
// Later files run in this process.
afterAll(() => vi.doUnmock("node:timers/promises"));

const user = (content) => ({ role: "user", content });
const assistant = { role: "assistant", content: "Working." };
const hello = { model: "fast", messages: [user("Hello there")] };

async function start(...replies) {
  const provider = await startTestProvider(testReplies.parse(replies));
  onTestFinished(provider.close);
  const { url: baseURL, apiKey } = provider;
  const client = new OpenAI({ baseURL, apiKey, organization: null, project: null, maxRetries: 0 });
  return {
    ...provider,
    client,
    chat: (fields = {}) => client.chat.completions.create({ ...hello, ...fields }),
    embed: (fields) => client.embeddings.create({ model: "embed", ...fields }),
    post: async (path, body, key = apiKey) => {
      const sent = request(baseURL + path, { method: "POST", headers: { authorization: `Bearer ${key}` } });
      const [response] = await once(
        sent.end(typeof body === "string" ? body : JSON.stringify(body)),
        "response",
      );
      let text = "";
      response.on("data", (data) => (text += data)).on("error", () => {});
      await new Promise((resolve) => response.on("close", resolve));
      return { status: response.statusCode, complete: response.complete, text };
    },
  };
}

async function collect(stream) {
  const chunks = [];
  for await (const chunk of await stream) chunks.push(chunk);
  return chunks;
}

describe("the script", () => {
  test("takes numbers as strings, and durations", () => {
    const typed = { step: "2", text: 42, delay: "2s", usage: { input: "5" }, error: { status: "429" } };
    expect(testReplies.parse([typed])).toEqual([
      { step: 2, text: "42", delay: 2000, usage: { input: 5 }, error: { status: 429 } },
    ]);
  });

  test.each([
    [{ txet: "Hi" }, 'Did you mean "text"?'],
    [{ step: 0 }, "from 1"],
    [{ error: { status: 200 } }, "from 400 to 599"],
    [{ usage: "nothing" }, "must be none, or"],
    [{ usage: { inptu: 1 } }, "input"],
    [{ usage: { output: 1, reasoning: 2 } }, "must not be more than output"],
    [{ toolCalls: [{ name: "add", arguments: [1] }] }, "must be an object, or JSON as text"],
  ])("refuses %j", (reply, message) => {
    expect(check(testReplies, [reply]).problems[0].message).toContain(message);
  });

  test("the first reply whose conditions all match answers", async () => {
    const { chat } = await start(
      { when: "draw", step: 2, text: "second step" },
      { when: "DRAW", model: "smart", text: "smart model" },
      { when: "draw", text: "drawing" },
      { text: "anything" },
    );
    const answer = async (messages, model = "fast") =>
      (await chat({ messages, model })).choices[0].message.content;
    expect(await answer([user("Please Draw it")])).toBe("drawing");
    expect(await answer([user([{ type: "image_url" }, { type: "text", text: "draw" }])])).toBe("drawing");
    expect(await answer([user("draw")], "smart")).toBe("smart model");
    expect(await answer([user("draw"), assistant])).toBe("second step");
    expect(await answer([user("hi"), assistant, user("draw")])).toBe("drawing");
    expect(await answer([user("draw"), assistant, user("hi")])).toBe("anything");
  });
});

describe("chat", () => {
  test("with no match, it says what it is and counts 4 bytes a token", async () => {
    const { chat } = await start();
    expect(await chat()).toMatchObject({
      model: "fast",
      system_fingerprint: "tollway-test-provider",
      choices: [
        {
          message: { content: `This is Tollway's test provider. You said: "Hello there"` },
          finish_reason: "stop",
        },
      ],
      usage: { prompt_tokens: 3, completion_tokens: 14, total_tokens: 17 },
    });
  });

  test("scripted usage has the ledger's meaning, and output counts for each choice", async () => {
    const { chat } = await start({ usage: { input: 10, cacheRead: 90, output: 20, reasoning: 5 } });
    const { usage, choices } = await chat({ n: 2 });
    expect(choices.map(({ index }) => index)).toEqual([0, 1]);
    expect(usage).toEqual({
      prompt_tokens: 100,
      completion_tokens: 40,
      total_tokens: 140,
      prompt_tokens_details: { cached_tokens: 90 },
      completion_tokens_details: { reasoning_tokens: 10 },
    });
  });

  test("usage: none reports none", async () => {
    const { chat, embed } = await start({ usage: "none" });
    expect(await chat()).not.toHaveProperty("usage");
    expect(await embed({ input: "a" })).not.toHaveProperty("usage");
    const chunks = await collect(chat({ stream: true, stream_options: { include_usage: true } }));
    expect(chunks.filter((chunk) => "usage" in chunk)).toEqual([]);
  });

  test.each([
    [{ text: "0123456789" }, { max_tokens: 3 }, "0123456789", "stop", 3],
    [{ text: "0123456789" }, { max_tokens: 2 }, "01234567", "length", 2],
    [{ text: "0123456789" }, { max_tokens: 9, max_completion_tokens: 1 }, "0123", "length", 1],
    [{ text: "a😀😀" }, { max_tokens: 2 }, "a😀", "length", 2],
    [{ text: "0123456789", usage: { output: 1000 } }, { max_tokens: 500 }, "01234", "length", 500],
    [{ text: "0123456789", usage: { reasoning: 50 } }, { max_tokens: 20 }, "", "length", 20],
  ])("%j under %j gives %j", async (reply, cap, content, finish_reason, output) => {
    const { choices, usage } = await (await start(reply)).chat(cap);
    expect(choices).toMatchObject([{ message: { content }, finish_reason }]);
    expect(usage.completion_tokens).toBe(output);
    expect(usage.completion_tokens_details.reasoning_tokens).toBeLessThanOrEqual(output);
  });

  test("the cap cuts a tool call's arguments, and drops the calls after it", async () => {
    const { chat } = await start({
      toolCalls: [{ name: "save", arguments: { text: "long" } }, { name: "next" }],
    });
    expect((await chat({ max_tokens: 2 })).choices).toMatchObject([
      {
        finish_reason: "length",
        message: { tool_calls: [{ function: { name: "save", arguments: '{"te' } }] },
      },
    ]);
  });

  test("a stream adds up to the unstreamed reply", async () => {
    const { chat, client } = await start({
      text: " Two  calls\nfollow. ",
      toolCalls: [
        { name: "draw", arguments: { title: "A long title 😀, in several chunks", count: 3 } },
        { name: "broken", arguments: "{oops" },
      ],
    });
    const gist = ({ choices, usage }) => ({
      usage,
      choices: choices.map(({ message, finish_reason }) => ({
        finish_reason,
        content: message.content,
        calls: message.tool_calls.map((call) => [call.function.name, call.function.arguments]),
        ids: new Set(message.tool_calls.map(({ id }) => id)).size,
      })),
    });
    const whole = gist(await chat({ n: 2 }));
    const stream = client.chat.completions.stream({
      ...hello,
      n: 2,
      stream_options: { include_usage: true },
    });
    expect(gist(await stream.finalChatCompletion())).toEqual(whole);
    expect(whole.choices[1]).toMatchObject({ finish_reason: "tool_calls", ids: 2 });
    expect(whole.choices[1].calls[1]).toEqual(["broken", "{oops"]);
  });

  test("a stream has a chunk for each word, and no usage unless asked", async () => {
    const { chat } = await start({ text: "One two" });
    const chunks = await collect(chat({ stream: true }));
    expect(chunks.map(({ choices }) => choices[0].delta.content)).toEqual(["", "One", " two", undefined]);
    expect(chunks.map((chunk) => chunk.system_fingerprint)).toEqual(Array(4).fill("tollway-test-provider"));
  });

  test("a stream larger than the socket's buffer arrives whole", async () => {
    const text = "word ".repeat(5000);
    const chunks = await collect((await start({ text })).chat({ stream: true }));
    expect(chunks.map(({ choices }) => choices[0].delta.content).join("")).toBe(text);
  });
});

describe("faults", () => {
  test("a scripted error has OpenAI's shape, on every route", async () => {
    const { chat, embed } = await start({ when: "hello", error: { status: 429, message: "Slow down." } });
    const refusal = { status: 429, error: { message: "Slow down.", type: "rate_limit_error" } };
    await expect(chat()).rejects.toMatchObject(refusal);
    await expect(chat({ stream: true })).rejects.toMatchObject(refusal);
    await expect(embed({ input: ["first", "Hello"] })).rejects.toMatchObject(refusal);
  });

  test.each([
    [0, 0],
    [2, 2],
    [99, 5],
  ])("breakAfter: %i drops a stream after %i chunks", async (breakAfter, expected) => {
    const { post } = await start({ text: "One two three", breakAfter });
    const { status, complete, text } = await post("/chat/completions", { ...hello, stream: true });
    expect({ status, complete }).toEqual({ status: 200, complete: false });
    expect(text.split("data: ").length - 1).toBe(expected);
  });

  test("breakAfter drops an unstreamed reply midway", async () => {
    const { post } = await start({ breakAfter: 1 });
    expect(await post("/chat/completions", hello)).toMatchObject({ status: 200, complete: false });
  });

  test("delay comes before the reply, and chunkDelay between chunks", async () => {
    const { chat } = await start({ text: "One", delay: "7ms", chunkDelay: "3ms" });
    sleep.mockClear();
    await collect(chat({ stream: true }));
    expect(sleep.mock.calls.map(([ms]) => ms)).toEqual([7, 3, 3]);
  });

  test("a wait ends when the client leaves", async () => {
    const { chat } = await start({ chunkDelay: "1h" });
    sleep.mockClear();
    (await chat({ stream: true })).controller.abort();
    await expect(sleep.mock.results[0].value).rejects.toThrow("aborted");
  });

  test("a wait ends when the provider closes", async () => {
    const { embed, close } = await start({ delay: "1h" });
    sleep.mockClear();
    const outcome = embed({ input: "a" }).catch((error) => error);
    await expect.poll(() => sleep).toHaveBeenCalled();
    await close();
    await expect(sleep.mock.results[0].value).rejects.toThrow("aborted");
    expect(await outcome).toBeInstanceOf(OpenAI.APIConnectionError);
  });
});

describe("embeddings", () => {
  test("are unit vectors that depend only on the input, in either encoding", async () => {
    const { data, usage } = await (await start()).embed({ input: ["apple", "pear", "apple"] });
    const [apple, pear, again] = data.map(({ embedding }) => embedding);
    expect(apple).toHaveLength(256);
    expect(Math.hypot(...apple)).toBeCloseTo(1, 5);
    expect(again).toEqual(apple);
    expect(pear).not.toEqual(apple);
    expect(usage).toEqual({ prompt_tokens: 5, total_tokens: 5 });

    const floats = await (await start()).embed({ input: "apple", encoding_format: "float" });
    expect(floats.data[0].embedding).toEqual(apple);
  });

  test("take tokens and dimensions", async () => {
    const { embed } = await start();
    const one = await embed({ input: [1, 2, 3], dimensions: 8 });
    const two = await embed({ input: [[1, 2, 3], [4]], dimensions: 8 });
    expect(one.data).toEqual([two.data[0]]);
    expect(two.data[1].embedding).toHaveLength(8);
    expect(two.usage.prompt_tokens).toBe(4);
  });

  test("report scripted usage, and match no reply that names a step", async () => {
    const { embed } = await start({ step: 1, error: { status: 500 } }, { usage: { input: 1000 } });
    expect((await embed({ input: "a" })).usage.prompt_tokens).toBe(1000);
  });
});

describe("bad requests", () => {
  const many = (count) => Array(count).fill("a");

  test.each([
    ["/chat/completions", "{", "not valid JSON"],
    ["/chat/completions", "null", "must be an object"],
    ["/chat/completions", { model: "fast" }, "messages is required"],
    ["/chat/completions", { ...hello, messages: [] }, "messages must not be empty"],
    ["/chat/completions", { ...hello, messages: [user(5)] }, "messages[0].content must be"],
    ["/chat/completions", { ...hello, n: 17 }, "n must be a whole number from 1 to 16"],
    ["/chat/completions", { ...hello, max_tokens: 0 }, "max_tokens must be"],
    ["/embeddings", { model: "embed", input: "" }, "input must be"],
    ["/embeddings", { model: "embed", input: [] }, "input must be"],
    ["/embeddings", { model: "embed", input: many(2049) }, "2048"],
    ["/embeddings", { model: "embed", input: "a", dimensions: 4097 }, "dimensions must be"],
    ["/embeddings", { model: "embed", input: many(257), dimensions: 4096 }, "Send fewer inputs"],
    ["/embeddings", { model: "embed", input: "a", encoding_format: "hex" }, "encoding_format cannot be"],
  ])("%s refuses case %#", async (path, body, message) => {
    const { status, text } = await (await start()).post(path, body);
    expect(status).toBe(400);
    expect(JSON.parse(text).error).toMatchObject({
      type: "invalid_request_error",
      message: expect.stringContaining(message),
    });
  });

  test("another provider's key is 401, and an unknown route 404", async () => {
    const [{ post }, other] = [await start(), await start()];
    expect((await post("/chat/completions", hello, other.apiKey)).status).toBe(401);
    expect((await post("/chat/completions", hello, "short")).status).toBe(401);
    expect((await post("/responses", hello)).status).toBe(404);
  });
});
