// What each dialect's usage is charged.
import { expect, test } from "vitest";
import { clientsFor } from "./support/clients.ts";
import {
  askIn,
  beginStream,
  CALLS,
  framed,
  replyIn,
  reported,
  sendReply,
  TEXT,
  USAGE,
} from "./support/dialect-replies.ts";
import { sharedMeter } from "./support/meter.ts";
import { PROVIDER_KEY } from "./support/provider.ts";
import { chat, claude, counts, REPORTS } from "./support/usage-reports.ts";

const start = sharedMeter();

/** Puts fields beside `usage`, in the whole reply and in the event that has it. */
function besideUsage({ whole, events }, fields) {
  return {
    whole: { ...whole, ...fields },
    events: events.map((event) => (event.usage ? { ...event, ...fields } : event)),
  };
}

test("reported usage is priced exactly, the same streamed as not", async () => {
  const { meter, tollway } = await start();
  const compound = {
    usage_breakdown: {
      models: [
        { model: "helper", usage: chat(100, 10) },
        { model: "haiku", usage: chat(1000, 100) },
      ],
    },
  };
  const drawn = {
    tools: [{ type: "image_generation", model: "helper" }],
    tool_usage: { image_gen: { input_tokens: 50, output_tokens: 1000 } },
  };
  const blocked = { promptFeedback: { blockReason: "SAFETY" }, usageMetadata: { trafficType: "ON_DEMAND" } };
  const priority = { model: "open", service_tier: "priority" };
  const cases = [
    ...REPORTS.map(([name, dialect, fields, usage, entry]) => [
      name,
      dialect,
      fields,
      replyIn(dialect, { usage }),
      entry,
    ]),
    [
      "Groq's several models",
      "chat",
      {},
      besideUsage(replyIn("chat", { usage: chat(1100, 110) }), compound),
      { usage: counts(1100, 110), cost: "0.0027" },
    ],
    [
      "the image tool",
      "responses",
      {},
      replyIn("responses", drawn),
      { usage: { input: 120, output: 1040 }, cost: "0.040653" },
    ],
    [
      "a blocked prompt",
      "gemini",
      {},
      { whole: blocked, events: [blocked] },
      { estimated: true, usage: { output: 0 } },
    ],
    [
      "an incomplete response",
      "responses",
      {},
      replyIn("responses", { status: "incomplete" }),
      { usage: USAGE },
    ],
    [
      "a failed response",
      "responses",
      {},
      replyIn("responses", { status: "failed", error: { message: "No" } }),
      { status: "error", charge: "0.000153" },
    ],
    [
      "a tier that was not served",
      "chat",
      priority,
      besideUsage(replyIn("chat"), { service_tier: "default" }),
      { cost: "0.000153" },
    ],
    [
      "a tier that was not served",
      "responses",
      priority,
      replyIn("responses", { service_tier: "default" }),
      { cost: "0.000153" },
    ],
  ];

  for (const [name, dialect, fields, reply, entry] of cases) {
    for (const stream of [false, true]) {
      const expected = { status: "ok", estimated: false, ...entry };
      expect
        .soft(await meter(dialect, reply, { ...fields, stream }), `${name}, ${dialect}, stream: ${stream}`)
        .toMatchObject(expected);
    }
  }

  // The provider gave every reply the same id, or in Gemini none.
  expect(await tollway.entries()).toHaveLength(cases.length * 2);
  await tollway.expectSettled();
});

test("a stream's usage is read wherever it rides, and is not taken for the whole if output follows it", async () => {
  const { provider, call, entryOf, meter, tollway, key } = await start();
  const usage = reported.chat(USAGE);
  const [first, second, finish] = replyIn("chat").events;
  const stream = true;

  for (const events of [
    [first, second, { ...finish, usage }],
    [
      { ...first, usage: chat(100, 1) },
      { ...second, usage: chat(100, 2) },
      { ...finish, usage },
    ],
    [first, second, { ...finish, x_groq: { usage } }],
    [first, { ...second, usage }, finish],
  ]) {
    provider.answer = (each) => sendReply(each, { events: [...events, "[DONE]"] });
    const reply = await call("chat", { stream });
    expect(reply.text).toBe(framed([...events, "[DONE]"]));
    expect(await entryOf(reply.headers)).toMatchObject({ estimated: false, usage: USAGE });
  }

  provider.answer = sendReply;
  const unasked = await call("chat", { stream });
  expect(unasked.text).toBe(framed([first, second, finish, "[DONE]"]));
  expect(await entryOf(unasked.headers)).toMatchObject({ estimated: false, usage: USAGE });

  const changed = (dialect, change) => ({
    events: replyIn(dialect).events.map((event) => ({ ...event, ...change(event) })),
  });
  const grown = changed("messages", ({ type }) => type === "message_delta" && { usage: claude(404_500, 40) });
  expect(await meter("messages", grown, { stream })).toMatchObject({
    usage: { input: 404_500, cacheRead: 30 },
  });

  for (const [dialect, reply] of Object.entries({
    chat: { events: [{ ...first, usage: chat(100, 1) }, second, finish, "[DONE]"] },
    messages: changed("messages", ({ type }) => type === "message_delta" && { usage: undefined }),
    gemini: changed("gemini", ({ candidates }) => candidates[0].finishReason && { usageMetadata: undefined }),
  })) {
    const entry = await meter(dialect, reply, { stream });
    expect(entry, dialect).toMatchObject({ status: "ok", estimated: true });
    expect(entry.usage.output, dialect).toBeGreaterThan(1);
  }

  // As llama.cpp does, this provider leaves out every position in a Responses stream.
  const { events } = replyIn("responses", { calls: CALLS });
  const placeless = events.map(({ output_index: _output, content_index: _content, ...event }) => event);
  placeless[0] = { type: "response.created", response: { id: "same-id" } };
  provider.answer = (each) => sendReply(each, { events: placeless });
  expect(await clientsFor(tollway.url, key).responses.streamed({ model: "plain" })).toMatchObject({
    text: TEXT,
    calls: CALLS,
  });
});

test("in each dialect, a stream is charged whether the client waits for its final event or leaves before it", async () => {
  const { provider, tollway, key, entryOf } = await start();

  async function readUpTo(dialect, events, words) {
    provider.answer = (call) => beginStream(call).write(framed(events));
    const { path, body } = askIn(dialect, "plain", { stream: true });
    const headers = { authorization: `Bearer ${key}` };
    const response = await fetch(tollway.url + path, { method: "POST", headers, body: JSON.stringify(body) });
    let received = "";
    for await (const text of response.body.pipeThrough(new TextDecoderStream())) {
      if ((received += text).includes(words)) break;
    }
    return Object.fromEntries(response.headers);
  }

  for (const [dialect, final] of Object.entries({
    chat: "[DONE]",
    responses: "response.completed",
    messages: "message_stop",
    gemini: "finishReason",
  })) {
    const { events } = replyIn(dialect);
    const whole = await readUpTo(dialect, events, final);
    expect(await entryOf(whole), dialect).toMatchObject({ status: "ok", estimated: false, usage: USAGE });

    const left = await readUpTo(dialect, events.slice(0, dialect === "gemini" ? 1 : -2), "Olá");
    expect(await provider.calls.at(-1).closed).toBe("cut");
    await tollway.expectSettled();
    const entry = await entryOf(left);
    expect(entry, dialect).toMatchObject({ status: "cancelled", estimated: true });
    expect(Math.min(entry.usage.input, entry.usage.output, Number(entry.charge))).toBeGreaterThan(0);
  }
});

test("an error in an unusual wrapping still reaches the client as one, without the operator's key", async () => {
  const { provider, call, entryOf } = await start();
  const error = { code: 400, message: `No, ${PROVIDER_KEY}` };
  const opening = framed(replyIn("chat").events.slice(0, 1));

  provider.answer = (each) => each.json([{ error }], 400);
  expect((await call("chat")).json).toEqual({ error: { code: 400, message: "No, [redacted]" } });

  for (const last of [
    `${JSON.stringify({ error })}\n\n`,
    `event: error\ndata: ${JSON.stringify(error)}\n\n`,
  ]) {
    for (const dialect of ["chat", "messages"]) {
      provider.answer = (each) => beginStream(each).end(opening + last);
      const { text, headers } = await call(dialect, { model: "chat-only", stream: true });
      expect(text).toMatch(/data: .*No, \[redacted\].*\n\n$/);
      expect(await entryOf(headers)).toMatchObject({ status: "error", estimated: true });
    }
  }
});
