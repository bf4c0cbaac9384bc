import fc from "fast-check";
import { expect, test } from "vitest";
import { ChatMeter } from "../src/dialects/chat-meter.ts";
import { chat } from "../src/dialects/chat.ts";
import { StreamRelay } from "../src/relay/stream-relay.ts";

function relay(pieces, clientWantsUsage) {
  const response = {
    received: "",
    writeHead: () => response,
    write: (text) => ((response.received += text), true),
    end: (text = "") => (response.received += text),
  };
  const meter = new ChatMeter(1, clientWantsUsage);
  const stream = new StreamRelay({
    response,
    headers: {},
    meter,
    provider: { name: "p" },
    client: chat,
    leg: {},
  });
  pieces.find((piece) => stream.push(piece) === "done");
  const conclusion = stream.conclude(undefined);
  const beforeEntry = response.received;
  conclusion.send();
  return { ending: conclusion.ending, usage: meter.usage, beforeEntry, received: response.received };
}

const content = fc.string({
  unit: fc.constantFrom("a", " ", "é", "漢", "😀", "\n\n", "\r", "data: ", '"usage":{"prompt_tokens":1}'),
});

const streams = fc.record({
  texts: fc.array(content, { maxLength: 6 }),
  lineEnd: fc.constantFrom("\n", "\r\n", "\r"),
  space: fc.constantFrom("", " "),
  comments: fc.boolean(),
  multiLine: fc.boolean(),
  usageRides: fc.constantFrom("alone", "on the finish", "on every chunk"),
  prompt: fc.integer({ min: 10, max: 100_000 }),
  completion: fc.integer({ min: 10, max: 100_000 }),
  clientWantsUsage: fc.boolean(),
  cuts: fc.oneof(fc.array(fc.nat(), { maxLength: 30 }), fc.constant("every byte")),
});

test("usage and text are the same under any split of a stream", () => {
  const property = fc.property(
    streams,
    ({ texts, lineEnd, space, usageRides, prompt, completion, cuts, ...style }) => {
      const usage = (output) => ({
        prompt_tokens: prompt,
        completion_tokens: output,
        prompt_tokens_details: { cached_tokens: 4 },
      });
      const toEvent = (chunk) => {
        const json = chunk === "[DONE]" ? chunk : JSON.stringify(chunk, null, style.multiLine ? 1 : 0);
        const lines = json.split("\n").map((line) => `data:${space}${line}`);
        return [...(style.comments ? [": keep-alive"] : []), ...lines, "", ""].join(lineEnd);
      };
      const output = [
        ...texts.map((text, at) => ({
          choices: [{ delta: { content: text } }],
          usage: usageRides === "on every chunk" ? usage(at) : null,
        })),
        {
          choices: [{ delta: {}, finish_reason: "stop" }],
          usage: usageRides === "alone" ? null : usage(completion),
        },
      ].map(toEvent);
      const usageEvents = usageRides === "alone" ? [toEvent({ choices: [], usage: usage(completion) })] : [];

      const bytes = Buffer.from([...output, ...usageEvents, toEvent("[DONE]")].join(""));
      const points = cuts === "every byte" ? [...bytes.keys()] : cuts.map((cut) => cut % bytes.length);
      const starts = [0, ...points].sort((a, b) => a - b);
      const pieces = starts.map((start, at) => bytes.subarray(start, starts[at + 1]));
      const result = relay(pieces, style.clientWantsUsage);

      expect(result.ending).toBe("finished");
      expect(result.usage).toEqual({
        input: prompt - 4,
        cacheRead: 4,
        cacheWrite: 0,
        output: completion,
        reasoning: 0,
      });
      expect(result.beforeEntry).toBe([...output, ...(style.clientWantsUsage ? usageEvents : [])].join(""));
      expect(result.received.trimEnd()).toBe((result.beforeEntry + toEvent("[DONE]")).trimEnd());
    },
  );
  fc.assert(property, { seed: 1225, numRuns: 1500 });
});

test("a last event with no blank line after it still counts", () => {
  const last = { choices: [{ finish_reason: "stop" }], usage: { prompt_tokens: 3, completion_tokens: 4 } };
  const result = relay([Buffer.from(`data: ${JSON.stringify(last)}`)], false);
  expect(result).toMatchObject({ ending: "finished", usage: { input: 3, output: 4 } });
});

test("half an event is kept from the client, which is told that the stream broke", () => {
  const { ending, received } = relay([Buffer.from('data: {}\n\ndata: {"choices":[{"del')], false);
  expect(ending).toBe("broke");
  expect(JSON.parse(received.slice("data: {}\n\ndata: ".length))).toMatchObject({
    error: { code: "upstream_failed" },
  });
});
