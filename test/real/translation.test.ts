// Translates what hosted providers really sent, and reads the result with the clients' own SDKs.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { accumulated, gist, nextTurn, sent, whole } from "../../packages/gateway/test/translation-support.ts";
import { sharedPath } from "../support/shared.ts";

const PAIRS = {
  "openai-chat": ["messages>chat", "responses>chat"],
  "anthropic-messages": ["chat>messages", "responses>messages"],
};

const folder = sharedPath("recordings");
const answered = (api) =>
  readdirSync(folder)
    .filter((name) => name.startsWith(`${api}--`))
    .map((name) => [name, JSON.parse(readFileSync(join(folder, name), "utf8"))])
    .filter(([, { usage }]) => usage);

const eventsIn = (body) =>
  body
    .split(/\r?\n/)
    .filter((line) => /^data: ?\{/.test(line))
    .map((line) => JSON.parse(line.slice(5)));

function saidInChat(events) {
  const messages = events.flatMap(({ choices }) => choices.map((choice) => choice.delta ?? choice.message));
  const texts = messages.flatMap(({ content }) =>
    Array.isArray(content) ? content.map(({ text }) => text) : content,
  );
  const calls = [];
  for (const { tool_calls } of messages) {
    for (const { id, function: call } of tool_calls ?? []) {
      if (id) calls.push([id, call.name, ""]);
      calls.at(-1)[2] += call.arguments ?? "";
    }
  }
  return {
    text: texts.join(""),
    calls: calls.map(([id, name, json]) => [id, name, JSON.parse(json)]),
    signatures: [],
  };
}

function saidInMessages(events) {
  const blocks = events.flatMap((event) => event.content ?? structuredClone(event.content_block) ?? []);
  for (const { index, delta } of events.filter(({ type }) => type === "content_block_delta")) {
    for (const field of ["text", "partial_json", "signature"]) {
      if (delta[field]) blocks[index][field] = (blocks[index][field] ?? "") + delta[field];
    }
  }
  const calls = blocks.filter(({ type }) => type === "tool_use");
  return {
    text: blocks.map(({ text }) => text).join(""),
    calls: calls.map(({ id, name, input, partial_json }) => [
      id,
      name,
      partial_json ? JSON.parse(partial_json) : input,
    ]),
    signatures: signaturesIn(blocks),
  };
}

const signaturesIn = (blocks) => blocks.flatMap((block) => block.signature ?? block.data ?? []);

describe.each(Object.entries(PAIRS).flatMap(([api, pairs]) => pairs.map((pair) => [pair, api])))(
  "%s",
  (pair, api) => {
    test.each(answered(api))("%s", async (_, { response, usage }) => {
      const isStream = response.contentType.includes("event-stream");
      const events = isStream ? eventsIn(response.body) : [JSON.parse(response.body)];
      const { signatures, ...said } = api === "openai-chat" ? saidInChat(events) : saidInMessages(events);

      const reply = isStream
        ? await accumulated(
            pair,
            events,
            pair === "chat>messages" ? { stream_options: { include_usage: true } } : {},
          )
        : whole(pair, events[0]);

      const tokens = [usage.input + usage.cacheRead + usage.cacheWrite, usage.cacheRead, usage.output];
      expect(gist(reply)).toEqual({ ...said, tokens });
      const { content } = sent(pair, nextTurn(reply)).messages[1];
      expect(signaturesIn(Array.isArray(content) ? content : [])).toEqual(signatures);
    });
  },
);
