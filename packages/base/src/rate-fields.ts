import { z } from "zod";
import { scalar, shortestDecimal } from "./fields.ts";

const rate = (unit: string, max: number) =>
  scalar(`dollars ${unit}, from 0 to ${max}, with at most 12 decimals`, (typed) =>
    shortestDecimal(typed, 12, max),
  );

const tokens = rate("a million tokens", 100_000);
const each = rate("each", 1000);

/** A model's `cost`, and a plan's `charges` for one. */
export const tokenRates = z.strictObject({
  input: tokens,
  output: tokens.optional(),
  cacheRead: tokens.optional(),
  cacheWrite: tokens.optional(),
  cacheWrite1h: tokens.optional(),
  inputAudio: tokens.optional(),
  cacheReadAudio: tokens.optional(),
  outputAudio: tokens.optional(),
  outputImage: tokens.optional(),
  webSearch: each.optional(),
  fileSearch: each.optional(),
  call: each.optional(),
});
