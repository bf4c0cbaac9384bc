// The readers that run in a user's program: the loop's of a model's stream, and the client's of a run's events.
import assert from "node:assert/strict";
import fc from "fast-check";
import { expect, test } from "vitest";
import { CALLS, replyIn } from "../../../test/support/dialect-replies.ts";
import {
  anyCuts,
  byteEdits,
  cut,
  editBytes,
  editJson,
  fuzz,
  jsonEdits,
  textOf,
  writeJson,
} from "../../../test/support/fuzz.ts";
import { numberedEvents } from "../../client/src/event-stream.ts";
import { gatewayModel } from "../src/chat/gateway-model.ts";
import { toAmount, toNanos } from "../src/money.ts";

const text = textOf(["a", " ", "é", "😀", "\n\n", "\r", "\u2028", "data: ", "id: 7", "[DONE]"]);
const someCuts = anyCuts.filter(Array.isArray);
const edits = jsonEdits([
  "error",
  "index",
  "id",
  "content",
  "reasoning_details",
  "thinking_blocks",
  "message",
]);

const streamOf = (pieces) =>
  new Response(ReadableStream.from(pieces), { headers: { "content-type": "text/event-stream" } });

function framed(events, lineEnd = "\n") {
  const lines = events.map((event) => `data: ${event === "[DONE]" ? event : writeJson(event)}`);
  return Buffer.from(lines.join(lineEnd.repeat(2)));
}

function ask(pieces) {
  const model = gatewayModel({ url: "http://127.0.0.1:1", model: "m", fetch: async () => streamOf(pieces) });
  const context = { signal: new AbortController().signal, onDelta() {}, onMetered() {} };
  return model({ messages: [], tools: [] }, context);
}

fuzz(
  "a model's text and calls survive any cut and any line end",
  { text, cuts: someCuts, lineEnd: fc.constantFrom("\n", "\r\n", "\r") },
  async (input) => {
    const { events } = replyIn("chat", { text: input.text, calls: CALLS });
    const reply = await ask(cut(framed(events, input.lineEnd), input.cuts));
    assert.equal(reply.text, input.text);
    assert.deepEqual(
      reply.toolCalls.map((call) => ({ name: call.name, input: JSON.parse(call.arguments) })),
      CALLS,
    );
  },
  0.1,
);

fuzz(
  "any stream gives a reply of the right types, or a failure to retry",
  { edits, byteEdits, cuts: someCuts },
  async (input) => {
    const events = editJson(replyIn("chat", { calls: CALLS }).events, input.edits);
    const pieces = cut(editBytes(framed(events), input.byteEdits), input.cuts);
    const reply = await ask(pieces).catch((error) => assert(error.retryable));
    if (!reply) return;
    const strings = [reply.text, ...reply.toolCalls.flatMap((call) => [call.id, call.name, call.arguments])];
    assert(strings.every((each) => typeof each === "string"));
    assert(Object.values(reply.usage ?? {}).every((count) => Number.isFinite(count) && count >= 0));
  },
  0.1,
);

async function eventsIn(pieces) {
  const found = [];
  for await (const each of numberedEvents(streamOf(pieces))) found.push(each);
  return found;
}

fuzz(
  "a run's events are read whole or not at all, wherever the stream is cut or ends",
  { texts: fc.array(text, { maxLength: 4 }), cuts: someCuts, byteEdits, lost: fc.nat(30) },
  async (input) => {
    const events = input.texts.map((each, at) => ({ id: at + 1, event: { text: each } }));
    const frames = events.map(({ id, event }) => `:\n\nid: ${id}\ndata: ${JSON.stringify(event)}\n\n`);
    const bytes = Buffer.from(frames.join(""));
    assert.deepEqual(await eventsIn(cut(bytes, input.cuts)), events);
    const early = await eventsIn([bytes.subarray(0, -input.lost)]);
    assert.deepEqual(early, events.slice(0, early.length));
    await eventsIn([editBytes(bytes, input.byteEdits)]).catch((error) =>
      assert(error instanceof SyntaxError),
    );
  },
  0.1,
);

fuzz("an amount comes back the same", { nanos: fc.bigInt(0n, 10n ** 20n), byteEdits }, (input) => {
  assert.equal(toNanos(toAmount(input.nanos)), input.nanos);
  const odd = editBytes(toAmount(input.nanos), input.byteEdits).toString();
  if (toNanos(odd) !== undefined) assert.equal(Number(`${toNanos(odd)}e-9`), Number(odd));
});

test("a chunk may have more details than a call can have arguments", async () => {
  const delta = { content: "Hi", reasoning_details: Array(200_000).fill(0) };
  expect((await ask([framed([{ choices: [{ delta, finish_reason: "stop" }] }])])).text).toBe("Hi");
});
