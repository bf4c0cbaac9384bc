// OpenAI's embeddings.
import { NO_USAGE } from "@tollway/ledger";
import { invalid, isObject } from "../json-body.ts";
import { BYTES_A_TOKEN, countTokens, OutputTally, withMargin } from "../tokens.ts";
import type { Dialect, ReplyMeter } from "./dialect.ts";
import { readModelName, spellingGuard } from "./fields.ts";
import { openAiErrorBody, ROUTING_FIELDS, routingFeatures, tokenCount } from "./openai.ts";

/** For the start and end tokens, and the task prefix, that a model may put around each input. */
const OVERHEAD_AN_INPUT = 16;

const refuseOtherSpellings = spellingGuard(["model", "input", ...ROUTING_FIELDS], {
  messages: "input",
  prompt: "input",
  content: "input",
});

const isTokenList = (input: unknown): input is number[] =>
  Array.isArray(input) && input.every((token) => typeof token === "number");

function newMeter(): ReplyMeter {
  return {
    usage: undefined,
    usageIsFinal: true,
    isComplete: false,
    hasFailed: false,
    output: new OutputTally(),
    seeEvent: () => "pass",
    seeReply({ usage, error }) {
      // Voyage reports only the total.
      const input = isObject(usage) && (tokenCount(usage.prompt_tokens) || tokenCount(usage.total_tokens));
      if (input) this.usage = { ...NO_USAGE, input };
      this.hasFailed = Boolean(error);
      this.isComplete = true;
    },
  };
}

export const embeddings: Dialect = {
  path: "/embeddings",
  errorBody: openAiErrorBody,

  read(body) {
    const { fields } = body;
    refuseOtherSpellings(fields);
    const model = readModelName(fields);
    const inputs: unknown[] =
      Array.isArray(fields.input) && !isTokenList(fields.input) ? fields.input : [fields.input];
    if (!inputs.every((input) => typeof input === "string" || isTokenList(input))) {
      throw invalid('The body needs "input": a string, a list of token numbers, or a list of either.');
    }
    const overhead = inputs.length * OVERHEAD_AN_INPUT;

    async function count() {
      const listed = inputs.filter(isTokenList).reduce((sum, tokens) => sum + tokens.length, 0);
      const counted = await countTokens(inputs.filter((input) => typeof input === "string").join("\n"));
      return { expected: listed + counted, atMost: listed + withMargin(counted) + overhead };
    }

    return {
      model,
      stream: false,
      output: undefined,
      reasons: false,
      features: routingFeatures(fields),
      input: () => ({
        bound: body.byteLength + overhead,
        likely: Math.ceil(body.byteLength / BYTES_A_TOKEN),
        count,
      }),
      bodyFor: ({ upstreamName }) => body.with({ model: upstreamName }),
      newMeter,
    };
  },
};
