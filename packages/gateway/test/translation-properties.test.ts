import fc from "fast-check";
import { expect, test } from "vitest";
import {
  accumulated,
  callChunk,
  chatCall,
  chunk,
  completion,
  gist,
  message,
  messageEvents,
  nextTurn,
  pieces,
  sent,
  streamed,
  translate,
  whole,
} from "./translation-support.ts";

const SEEDED = { seed: 20_261_203, numRuns: 150 };
const words = fc.string({ unit: fc.constantFrom("a", "b c", "é", "😀", '"', "\\", "}", "{"), minLength: 1 });
const input = fc.dictionary(words, fc.oneof(words, fc.nat(), fc.array(words)), {
  maxKeys: 3,
  noNullPrototype: true,
});
const size = fc.integer({ min: 1, max: 9 });

const block = fc.oneof(
  words.map((text) => ({ type: "text", text })),
  words.map((thinking) => ({ type: "thinking", thinking })),
  fc.constant({ type: "redacted_thinking" }),
  input.map((value) => ({ type: "tool_use", name: "look", input: value })),
);
const UNIQUE_FIELD = { thinking: "signature", redacted_thinking: "data", tool_use: "id" };
const messagesReply = fc
  .array(block, { minLength: 1, maxLength: 6 })
  .map((blocks) =>
    message(
      blocks.map((each, at) =>
        each.type === "text" ? each : { ...each, [UNIQUE_FIELD[each.type]]: `u${at}` },
      ),
    ),
  );

test.each(["chat>messages", "responses>messages"])("%s: streamed and whole agree", async (pair) => {
  const agree = fc.asyncProperty(messagesReply, size, async (reply, length) => {
    const atOnce = whole(pair, reply);
    const inPieces = await accumulated(pair, messageEvents(reply, length), {
      stream_options: { include_usage: true },
    });
    expect(gist(atOnce)).toEqual(gist(reply));
    expect(gist(inPieces)).toEqual(gist(reply));
    expect(sent(pair, nextTurn(inPieces))).toEqual(sent(pair, nextTurn(atOnce)));
  });
  await fc.assert(agree, SEEDED);
});

/** Opens the calls in order, then takes their fragments in the order of `turns`. */
function interleave(calls, length, turns) {
  const waiting = calls.map((call) => pieces(call.function.arguments, length));
  const take = (index, count) => waiting[index].splice(0, count).map((json) => callChunk({ index, json }));
  return [
    ...calls.map(({ id }, index) => callChunk({ index, id, name: "look" })),
    ...(calls.length > 0 ? turns.flatMap((turn) => take(turn % calls.length, 1)) : []),
    ...calls.flatMap((_, index) => take(index, Infinity)),
  ];
}

test.each(["messages>chat", "responses>chat"])("%s: streamed and whole agree", async (pair) => {
  const maybeWords = fc.oneof(fc.constant(""), words);
  const parts = fc.tuple(maybeWords, maybeWords, fc.array(input, { maxLength: 3 }), size, fc.array(fc.nat()));
  const agree = fc.asyncProperty(parts, async ([reasoning, content, inputs, length, turns]) => {
    const calls = inputs.map((value, at) => chatCall(`c${at}`, "look", JSON.stringify(value)));
    const usage = { prompt_tokens: 9, completion_tokens: 4, prompt_tokens_details: { cached_tokens: 2 } };
    const reply = completion({ reasoning, content, tool_calls: calls }, "stop", usage);
    const atOnce = whole(pair, reply);
    const inPieces = await accumulated(pair, [
      ...pieces(reasoning, length).map((piece) => chunk({ reasoning: piece })),
      ...pieces(content, length).map((piece) => chunk({ content: piece })),
      ...interleave(calls, length, turns),
      { ...chunk({}, "stop"), usage },
    ]);
    expect(gist(atOnce)).toEqual(gist(reply));
    expect(gist(inPieces)).toEqual(gist(reply));
    expect(sent(pair, nextTurn(inPieces))).toEqual(sent(pair, nextTurn(atOnce)));
  });
  await fc.assert(agree, SEEDED);
});

/** Every copy of `value` in which one member, at any depth, is of a wrong type. */
function* damaged(value) {
  if (typeof value !== "object" || value === null) return;
  for (const key of Object.keys(value)) {
    for (const wrong of [null, 7, "x", true, [], [null], {}, { toString: 1 }, ...damaged(value[key])]) {
      yield Object.assign(structuredClone(value), { [key]: wrong });
    }
  }
}

const RICH_MESSAGE = message([
  { type: "thinking", thinking: "Hm", signature: "s" },
  { type: "text", text: "Hi" },
  { type: "redacted_thinking", data: "d" },
  { type: "tool_use", id: "a", name: "look", input: { x: 1 } },
]);
const RICH_DELTA = {
  reasoning: "Hm",
  reasoning_details: [{ type: "reasoning.text", text: "Hm" }],
  content: [{ text: "Hi" }, { thinking: [{ text: "Hm" }] }],
  tool_calls: [{ ...chatCall("a", "look"), index: 0, extra_content: {} }],
};
const RICH_REPLIES = {
  messages: [RICH_MESSAGE, messageEvents(RICH_MESSAGE)],
  chat: [
    completion(RICH_DELTA, "stop", { prompt_tokens: 1, completion_tokens: 1 }),
    [chunk(RICH_DELTA), chunk(RICH_DELTA, "stop")],
  ],
};
const RICH_SETTINGS = {
  chat: {
    tools: [{ type: "function", function: { name: "look", parameters: {} } }],
    tool_choice: { type: "function", function: { name: "look" } },
    response_format: { type: "json_schema", json_schema: { schema: {} } },
    reasoning: { effort: "low" },
    stop: ["END"],
  },
  messages: {
    system: [{ type: "text", text: "A" }],
    tools: [{ name: "look", input_schema: {} }],
    tool_choice: { type: "any" },
    thinking: { type: "enabled", budget_tokens: 1024 },
    context_management: { edits: [{ type: "clear_thinking_20251015" }] },
  },
  responses: {
    tools: [
      { type: "namespace", name: "n", tools: [{ type: "custom", name: "patch", format: { type: "text" } }] },
    ],
    text: { format: { type: "json_schema", schema: {} } },
    reasoning: { effort: "low" },
    include: ["reasoning.encrypted_content"],
  },
};
const PAIRS = ["chat>messages", "messages>chat", "responses>chat", "responses>messages"];

test.each(PAIRS)("%s: a malformed request is a 400", (pair) => {
  const [client, provider] = pair.split(">");
  const request = { ...RICH_SETTINGS[client], ...nextTurn(whole(pair, RICH_REPLIES[provider][0])) };
  const outcomes = new Set();
  for (const fields of damaged(request)) {
    try {
      translate(pair, fields);
      outcomes.add("accepted");
    } catch (error) {
      outcomes.add(error.status ?? error);
    }
  }
  expect(outcomes).toEqual(new Set(["accepted", 400]));
});

test.each(PAIRS)("%s: an odd reply never throws", (pair) => {
  const [reply, events] = RICH_REPLIES[pair.split(">")[1]];
  for (const odd of [{}, ...damaged(reply)]) expect(() => whole(pair, odd)).not.toThrow();
  for (const [at, event] of events.entries()) {
    for (const odd of damaged(event)) expect(() => streamed(pair, events.with(at, odd))).not.toThrow();
  }
});
