import { createHash } from "node:crypto";
import { checkRequest, integer, TollwayError } from "@tollway/base";
import { z } from "zod";
import { type Answer, countTokens, FINGERPRINT } from "./answer.ts";
import { findReply, type TestReply } from "./script.ts";

const DEFAULT_DIMENSIONS = 256;
const MAX_DIMENSIONS = 4096;
const MAX_INPUTS = 2048;
// The reply is built on Tollway's own thread, where a larger one would hold up other calls.
const MAX_NUMBERS = 2 ** 20;

const oneInput = z.union([z.string(), z.array(z.int())]);

const INPUT_RULE = `must be text, a list of tokens, or a list of up to ${MAX_INPUTS} of those, with none empty`;

const embeddingsRequest = z.object({
  model: z.string(),
  input: z
    .union([oneInput.transform((input) => [input]), z.array(oneInput)], INPUT_RULE)
    .refine((inputs) => inputs.length <= MAX_INPUTS && inputs.every((input) => input.length > 0), INPUT_RULE),
  dimensions: integer(1, MAX_DIMENSIONS).nullish(),
  encoding_format: z.enum(["float", "base64"]).nullish(),
});

export function answerEmbeddings(body: unknown, replies: TestReply[]): Answer {
  const request = checkRequest(embeddingsRequest, body, "The body");
  const { model, input: inputs } = request;
  const dimensions = request.dimensions ?? DEFAULT_DIMENSIONS;
  if (inputs.length * dimensions > MAX_NUMBERS) {
    throw new TollwayError(
      "invalid_request",
      `The number of inputs times dimensions must be at most ${MAX_NUMBERS}. Send fewer inputs at a time.`,
    );
  }

  const reply = findReply(replies, { model, texts: inputs.filter((input) => typeof input === "string") });
  const data = inputs.map((input, index) => {
    const vector = unitVector(JSON.stringify(input), dimensions);
    const embedding = request.encoding_format === "base64" ? toBase64(vector) : vector;
    return { object: "embedding", index, embedding };
  });
  const usage = usageOf(inputs, reply);
  return { reply, body: { object: "list", model, system_fingerprint: FINGERPRINT, data, usage } };
}

function usageOf(inputs: (string | number[])[], { usage = {} }: TestReply) {
  if (usage === "none") return undefined;
  const counts = inputs.map((input) => (typeof input === "string" ? countTokens(input) : input.length));
  const tokens = usage.input ?? counts.reduce((sum, count) => sum + count);
  return { prompt_tokens: tokens, total_tokens: tokens };
}

function unitVector(seed: string, dimensions: number): number[] {
  const bytes = createHash("shake256", { outputLength: dimensions }).update(seed).digest();
  // Off by a half, so that no component is zero and the vector always has a length.
  const vector = Array.from(bytes, (byte) => byte - 127.5);
  const length = Math.hypot(...vector);
  // Rounded to 32 bits, so that both encodings give the same numbers.
  return vector.map((component) => Math.fround(component / length));
}

function toBase64(vector: number[]): string {
  const bytes = Buffer.alloc(vector.length * 4);
  for (const [index, component] of vector.entries()) bytes.writeFloatLE(component, index * 4);
  return bytes.toString("base64");
}
