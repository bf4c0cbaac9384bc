// Runs the tool calls of one reply: neighbouring reads side by side, and everything else alone and in order.
import { withDeadline } from "./deadline.ts";
import { resultOf } from "./returned.ts";
import type { Run } from "./run.ts";
import type { CallState, Step } from "./state.ts";
import { isOutOfMoney, type LoopTool, type ToolProgress, type ToolResult } from "./tools.ts";
import { messageOf, parseObject, shorten } from "./values.ts";

/** For each token of the window, among the results of one reply. That is under half of the window. */
const RESULT_CHARACTERS_PER_TOKEN = 1.5;
const SHORTEST_CUT = 1000;

const UNKNOWN_OUTCOME =
  "The outcome is unknown: the run was interrupted during this call, which may or may not have taken effect. " +
  "Check before you repeat it.";

const failure = (text: string): ToolResult => ({ text, isError: true });

/**
 * Returns when every call has a result, or a call waits for a person, or the money has run out.
 * `heard` is the call that a person has just attended to. Given it, the others that wait are not tried again.
 */
export async function act(run: Run, step: Step, heard?: string): Promise<void> {
  const isRead = (call: CallState) => toolOf(run, call)?.effect === "read";
  const queue = step.calls.filter(({ result }) => !result);
  const isBroke = () => step.calls.some(({ result }) => isOutOfMoney(result));

  while (queue.length > 0 && !isBroke()) {
    const nextWrite = queue.findIndex((call) => !isRead(call));
    const batch = queue.splice(0, nextWrite < 0 ? queue.length : Math.max(1, nextWrite));
    await inParallel(batch, run.limits.parallel, async (call) => {
      const stillWaits = call.wait && heard !== undefined && call.id !== heard;
      if (!isBroke() && !stillWaits) await settle(run, step, call);
    });
    if (!batch.some(({ wait }) => wait)) continue;

    // What follows must not overtake a call that waits. But more calls to a tool that needs approval will
    // wait as well, and making them now lets a person decide on them all in one sitting.
    const gated = batch.map(({ wait }) => wait?.approval?.tool);
    for (const call of queue) {
      if (!gated.includes(call.name)) break;
      if (!call.wait) await settle(run, step, call);
    }
    return;
  }
}

/** Rejects only when all have stopped, so that nothing is recorded after the run has returned. */
async function inParallel<Item>(items: Item[], most: number, work: (item: Item) => Promise<void>) {
  const remaining = items.values();
  const workers = items.slice(0, most).map(async () => {
    for (const item of remaining) await work(item);
  });
  await Promise.allSettled(workers);
  await Promise.all(workers);
}

const toolOf = (run: Run, call: CallState) => run.tools.find(({ name }) => name === call.name);

/** Takes a call to its result, or to a wait. */
async function settle(run: Run, step: Step, call: CallState): Promise<void> {
  if (call.wait && !call.wait.approval) return;
  run.signal.throwIfAborted();
  const about = { step: step.number, id: call.id, name: call.name };
  const prepared = prepare(run, step, call);
  if (typeof prepared === "string") {
    return run.record({ type: "tool.returned", ...about, text: prepared, isError: true });
  }

  const { tool, args } = prepared;
  await run.record({ type: "tool.called", ...about, arguments: args, effect: tool.effect ?? "destructive" });
  const { needs, plan, text, isError, images, errorCode, callId, charge, events } = await dispatch(
    run,
    tool,
    structuredClone(args),
    (progress) => call.dispatchedAs && run.report({ type: "tool.progress", ...about, ...progress }),
  );
  if (needs) return run.record({ type: "tool.waiting", ...about, arguments: args, ...needs, callId, charge });
  if (plan) await run.record({ type: "plan.updated", step: step.number, plan });
  const share = (run.limits.contextWindow * RESULT_CHARACTERS_PER_TOKEN) / step.calls.length;
  const shown = {
    text: cut(text, Math.max(SHORTEST_CUT, Math.floor(share))),
    isError: isError === true,
    images,
  };
  await run.record({ type: "tool.returned", ...about, ...shown, errorCode, callId, charge, events });
}

/** Finds a call's tool and reads its arguments, or words for the model why it does not run. */
function prepare(run: Run, step: Step, call: CallState) {
  const tool = toolOf(run, call);
  if (call.dispatchedAs && (call.dispatchedAs !== "read" || tool?.effect !== "read")) return UNKNOWN_OUTCOME;
  // Arguments that were cut can still parse, and would then do something other than what was meant.
  if (step.reply.truncated) {
    return "Not run: your reply was cut off at the output limit. Try again with fewer or shorter calls.";
  }
  // Repeating the call would only ask for a new approval, for ever.
  if (Date.parse(call.wait?.approval?.expiresAt ?? "") <= Date.now())
    return "Not run: its approval has expired.";
  if (!tool) {
    const names = run.tools.map(({ name }) => name).join(", ") || "none";
    return `Not run: there is no tool named "${shorten(call.name)}". Your tools: ${names}.`;
  }
  const args = parseObject(call.arguments.trim() || "{}");
  if (!args) return `Not run: the arguments must be one JSON object. You sent: ${shorten(call.arguments)}`;
  if (hasRoundedInteger(call.arguments))
    return "Not run: a number is too long to stay exact. Send it as a string.";
  return { tool, args };
}

/** A 64-bit id that was rounded would name some other record. */
function hasRoundedInteger(json: string): boolean {
  const outsideStrings = json.replace(/\\./g, "").replace(/"[^"]*"/g, "");
  const integers = outsideStrings.match(/(?<![\d.])\d{16,}(?![\d.eE])/g) ?? [];
  return integers.some((digits) => String(Number(digits)) !== digits);
}

/** Calls a tool once. Whatever goes wrong becomes an error result, unless the run is stopping. */
async function dispatch(
  run: Run,
  tool: LoopTool,
  args: Record<string, unknown>,
  progress: (progress: ToolProgress) => void,
): Promise<ToolResult> {
  // A suspension lets a write finish: cutting it off would leave its outcome unknown.
  const signal = tool.effect === "read" ? run.signal : run.halt;
  try {
    const returned: unknown = await withDeadline(
      (signal) => tool.call(args, { signal, progress, offTheClock: run.clock.without }),
      { timeoutMs: run.limits.toolTime, late: "The outcome is unknown: the tool did not return", signal },
    );
    return resultOf(returned);
  } catch (error) {
    signal.throwIfAborted();
    return failure(messageOf(error));
  }
}

function cut(text: string, length: number): string {
  if (text.length <= length) return text;
  const kept = text.slice(0, length).replace(/[\ud800-\udbff]$/, "");
  return `${kept}\n[Cut to ${kept.length} of ${text.length} characters. Ask for less at a time.]`;
}
