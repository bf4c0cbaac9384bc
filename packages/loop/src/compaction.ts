// Replaces the older steps with the model's own summary. It is done seldom and in large cuts, since each one
// starts the provider's prompt cache afresh from the goal.
import { askModel } from "./ask-model.ts";
import { messagesOf, requestOf, stepsInView } from "./history.ts";
import type { Message } from "./model.ts";
import type { Run } from "./run.ts";
import type { Step } from "./state.ts";
import { messageOf, objectOf, shorten } from "./values.ts";

/** Shares of the context window. */
const COMPACT_AT = 0.75;
const KEPT_WHOLE = 0.15;

/** Fewer than prose has, since JSON and ids have fewer. */
const BYTES_PER_TOKEN = 3;
const TOKENS_PER_IMAGE = 1600;

const TOO_LONG =
  /context.(length|window|size)|prompt is too long|too many (input )?tokens|input token count/i;

const SUMMARISE =
  "The conversation above is about to be removed, all but the goal. Write the summary that you will continue from: " +
  "what is done, what you found (keep exact ids, names and numbers that you still need), what failed, what people " +
  "decided, and what is left. Include what still matters from any earlier summary. Call no tool.";

/** Compacts before `think` if the history nears the window, or after it if the provider says that it is past it. */
export async function withCompaction(run: Run, think: () => Promise<void>): Promise<void> {
  const { state, limits } = run;
  const mayCompact = () => stepsInView(state).length > 1 && state.summary?.afterStep !== state.steps.length;
  if (mayCompact() && tokensInView(run) > limits.contextWindow * COMPACT_AT) {
    await compact(run, limits.contextWindow * KEPT_WHOLE);
  }
  try {
    await think();
  } catch (error) {
    const isTooLong = [400, 413].includes(Number(objectOf(error).status)) && TOO_LONG.test(messageOf(error));
    if (!isTooLong || !mayCompact()) throw error;
    await compact(run, 0);
    await think();
  }
}

const tokensInText = (text: string) => new TextEncoder().encode(text).length / BYTES_PER_TOKEN;

const tokensIn = (messages: Message[]) =>
  messages.reduce((sum, message) => {
    const extra = message.role === "assistant" ? JSON.stringify(message.toolCalls) : "";
    const images = message.role === "assistant" ? 0 : (message.images?.length ?? 0);
    return sum + tokensInText(message.text + extra) + images * TOKENS_PER_IMAGE;
  }, 0);

/** The provider's count of the last request, where there is one, and an estimate of what came after. */
function tokensInView({ state, tools }: Run): number {
  const last = state.steps.at(-1);
  const usage = last?.reply.usage;
  const counted = usage ? usage.input + usage.cacheRead + usage.cacheWrite : 0;
  if (last && counted > 0) return counted + tokensIn(messagesOf(last));
  const request = requestOf(state, tools);
  return tokensIn(request.messages) + tokensInText(JSON.stringify(request.tools));
}

async function compact(run: Run, keptTokens: number): Promise<void> {
  const { state } = run;
  const older = stepsInView(state);
  // The model has not yet seen the last step's results, so that step stays whatever its size.
  let kept = 0;
  for (const step of older.toReversed()) {
    const isLast = kept === 0;
    kept += tokensIn(messagesOf(step));
    if (!isLast && kept > keptTokens) break;
    older.pop();
  }
  const throughStep = older.at(-1)?.number;
  if (throughStep === undefined) return;

  // The request begins as the earlier ones did, so it is read from the cache.
  const { messages, tools } = requestOf(state, run.tools, older);
  const request = {
    messages: [...messages, { role: "user", text: SUMMARISE } as const],
    tools,
    textOnly: true,
  };
  const { text, usage, callId, charge } = await askModel(run, request);
  const plan = state.plan ? `\n\nYour plan: ${JSON.stringify(state.plan)}` : "";
  const summary = (text.trim() || listOfCalls(state.summary?.text, older)) + plan;
  const step = state.steps.length + 1;
  await run.record({ type: "history.compacted", step, throughStep, summary, usage, callId, charge });
}

/** For a model that gives no summary: it must at least not do everything again. */
function listOfCalls(earlier: string | undefined, steps: Step[]): string {
  const lines = steps.flatMap(({ calls }) =>
    calls.map(({ name, arguments: args, result }) => shorten(`${name} ${args} gave: ${result?.text}`)),
  );
  return [earlier, ...lines].filter(Boolean).join("\n");
}
