import { duration, integer, text } from "@tollway/base";
import { z } from "zod";

const MAX_TEXT_LENGTH = 1_000_000;

const tokens = integer(0, 1_000_000_000).optional();

const usage = z
  .strictObject({ input: tokens, output: tokens, cacheRead: tokens, reasoning: tokens })
  .refine(({ output = Infinity, reasoning = 0 }) => reasoning <= output, {
    path: ["reasoning"],
    error: "must not be more than output, which includes it",
  });

const toolCall = z.strictObject({
  name: text(200),
  // Text is sent as it stands, so a script can make a malformed call.
  arguments: z
    .union([z.record(z.string(), z.unknown()), z.string().max(MAX_TEXT_LENGTH)], {
      error: "must be an object, or JSON as text",
    })
    .optional(),
});

const testReply = z.strictObject({
  when: text(10_000).optional(),
  step: integer(1, 1_000_000).optional(),
  model: text(200).optional(),

  text: text(MAX_TEXT_LENGTH).optional(),
  toolCalls: z.array(toolCall).max(128).optional(),
  usage: z
    .union([z.literal("none"), usage], {
      error: "must be none, or whole numbers of tokens under input, output, cacheRead and reasoning",
    })
    .optional(),
  error: z.strictObject({ status: integer(400, 599), message: text(10_000).optional() }).optional(),
  delay: duration.optional(),
  chunkDelay: duration.optional(),
  breakAfter: integer(0, 1_000_000).optional(),
});

/** The config's `replies`. */
export const testReplies = z.array(testReply).max(10_000);

export type TestReply = z.output<typeof testReply>;

/** The first reply whose conditions all hold, else an empty one. An embeddings request has no step. */
export function findReply(
  replies: TestReply[],
  request: { model: string; texts: string[]; step?: number },
): TestReply {
  const texts = request.texts.map((each) => each.toLowerCase());
  const matches = ({ when, step, model }: TestReply) =>
    (model === undefined || model === request.model) &&
    (step === undefined || step === request.step) &&
    (when === undefined || texts.some((each) => each.includes(when.toLowerCase())));
  return replies.find(matches) ?? {};
}
