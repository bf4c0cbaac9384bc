import * as openAiModels from "gpt-tokenizer/models";
import { expect, test } from "vitest";
import { maxOutputOf } from "../src/prices/max-output.ts";

test.each([
  ["gpt-4o", 16_384],
  ["gpt-4o-2024-05-13", 4096],
  ["openai/gpt-5.4-mini", 128_000],
  ["gpt-5.2-chat-latest", 16_384],
  ["anthropic/claude-sonnet-4.5", 64_000],
  ["claude-opus-4-1@20250805", 32_000],
  ["us.anthropic.claude-haiku-4-5-20251001-v1:0", 64_000],
  ["global.anthropic.claude-opus-4-6-v1", 128_000],
  ["models/gemini-2.5-flash", 65_535],
  ["openai.gpt-oss-120b-1:0", 16_384],
])("%s may be capped at %i", (model, tokens) => {
  expect(maxOutputOf(model)).toBe(tokens);
});

test.each([
  "gpt-9",
  "gpt-4o-realtime-preview",
  "gemini-2.5-flash-image",
  "claude-opus-4-9",
  "qwen3:0.6b",
  "",
])("the maximum of %j is not guessed", (model) => {
  expect(maxOutputOf(model)).toBeUndefined();
});

test("no figure is above the one that OpenAI publishes", () => {
  const above = Object.entries(openAiModels).filter(
    ([name, model]) => maxOutputOf(name) > model.max_output_tokens,
  );
  expect(above).toEqual([]);
});
