import { NO_USAGE } from "@tollway/ledger";
import { expect, test } from "vitest";
import { readChatUsage } from "../src/dialects/openai.ts";
import { baseUrlOf } from "../src/providers/types.ts";

const counts = (prompt_tokens, completion_tokens, more = {}) => ({
  prompt_tokens,
  completion_tokens,
  ...more,
});
const cached = (cached_tokens, cache_write_tokens) => ({
  prompt_tokens_details: { cached_tokens, cache_write_tokens },
});

test.each([
  [
    "cached tokens inside the prompt",
    counts(100, 5, cached(60, 30)),
    { input: 10, cacheRead: 60, cacheWrite: 30, output: 5 },
  ],
  [
    "cached tokens beside it",
    counts(10, 5, { ...cached(60), total_tokens: 75 }),
    { input: 10, cacheRead: 60, output: 5 },
  ],
  [
    "the same tokens read and written",
    counts(2168, 1, cached(2161, 2161)),
    { cacheRead: 2161, cacheWrite: 7, output: 1 },
  ],
  [
    "DeepSeek's own field",
    counts(100, 5, { prompt_cache_hit_tokens: 64 }),
    { input: 36, cacheRead: 64, output: 5 },
  ],
  [
    "reasoning only in the total",
    counts(35, 12, { total_tokens: 109 }),
    { input: 35, output: 74, reasoning: 62 },
  ],
  [
    "audio only in the total",
    counts(8, 2, { total_tokens: 385, prompt_audio_seconds: 3 }),
    { input: 383, output: 2, details: { inputAudio: 375 } },
  ],
  [
    "more reasoning than output",
    counts(1, 10, { completion_tokens_details: { reasoning_tokens: 11 } }),
    { input: 1, output: 10, reasoning: 10 },
  ],
  ["no completion count", { prompt_tokens: 7, total_tokens: 9 }, { input: 7, output: 2 }],
])("reads %s", (_name, reported, expected) => {
  expect(readChatUsage(reported)).toEqual({ ...NO_USAGE, ...expected });
});

test.each([null, {}, counts(0, 0), counts(-1, 5), counts(1.5, 5), counts(5, 1e18), counts(5, null)])(
  "does not believe %j",
  (reported) => {
    expect(readChatUsage(reported)).toBeUndefined();
  },
);

test.each([
  ["http://gpu:8000", "http://gpu:8000/v1"],
  ["http://gpu:8000/v1/", "http://gpu:8000/v1"],
  ["http://gpu:8000/v1/v1", "http://gpu:8000/v1"],
  ["https://example.com/openai", "https://example.com/openai/v1"],
  ["https://example.com/v1beta/openai/", "https://example.com/v1beta/openai"],
])("forgives the base URL %s", (typed, base) => {
  expect(baseUrlOf(typed)).toBe(base);
});
