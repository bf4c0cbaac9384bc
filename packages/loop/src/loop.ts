import { withDeadline } from "./deadline.ts";
import { type Ending, messagesOf, type RunEvent, withUniqueIds } from "./events.ts";
import { type Limits, LISTENER_TIMEOUT_MS, resolveLimits } from "./limits.ts";
import type { Model } from "./model.ts";
import { callTool, errorResult, isOutOfMoney, type LoopTool, prepareCall } from "./tools.ts";
import { messageOf, objectOf } from "./values.ts";

export interface RunOptions {
  goal: string;
  model: Model;
  tools?: readonly LoopTool[];
  /** The system message. */
  instructions?: string;
  limits?: Partial<Limits>;
  signal?: AbortSignal;
  /** Awaited before the run goes on, so an event can be stored before what follows it happens. */
  onEvent?: (event: RunEvent) => unknown;
}

export interface RunResult extends Ending {
  events: RunEvent[];
}

interface Log {
  events: RunEvent[];
  append(event: RunEvent): Promise<void>;
}

/** Works on a goal until one stop reason holds. It rejects only for invalid options, before the run starts. */
export async function runLoop(options: RunOptions): Promise<RunResult> {
  const limits = resolveLimits(options.limits);
  const names = options.tools?.map((tool) => tool.name) ?? [];
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  if (repeated !== undefined) throw new TypeError(`Two tools are named "${repeated}". Rename one.`);

  const log = createLog(options.onEvent);
  let ending: Ending;
  try {
    const { goal, instructions } = options;
    await log.append({ type: "run.started", goal, instructions, tools: names });
    ending = await takeSteps(options, limits, log);
  } catch (error) {
    ending = endingOf(error, options.signal);
  }
  // The ending is decided, and a listener that fails now cannot change it.
  await log.append({ type: "run.ended", ...ending }).catch(() => {});
  return { ...ending, events: log.events };
}

async function takeSteps(
  { model, tools = [], signal }: RunOptions,
  limits: Limits,
  log: Log,
): Promise<Ending> {
  const definitions = tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema }));

  for (let step = 1; step <= limits.steps; step++) {
    const request = { messages: messagesOf(log.events), tools: definitions };
    const reply = await withDeadline((signal) => model(request, { signal }), {
      timeoutMs: limits.modelTimeoutMs,
      late: "The model did not reply",
      signal,
    });
    const { text, truncated = false, usage, callId, charge } = reply;
    const toolCalls = withUniqueIds(reply.toolCalls ?? [], log.events);
    await log.append({ type: "model.replied", step, text, toolCalls, truncated, usage, callId, charge });
    if (toolCalls.length === 0) return { stopReason: "done", output: text };

    for (const call of toolCalls) {
      signal?.throwIfAborted();
      const about = { step, id: call.id, name: call.name };
      const prepared = prepareCall(call, tools, truncated);
      if ("refusal" in prepared) {
        await log.append({ type: "tool.returned", ...about, ...errorResult(prepared.refusal) });
        continue;
      }
      await log.append({ type: "tool.called", ...about, arguments: prepared.args });
      const result = await callTool(prepared.tool, prepared.args, {
        timeoutMs: limits.toolTimeoutMs,
        signal,
      });
      await log.append({ type: "tool.returned", ...about, ...result });
      if (isOutOfMoney(result)) return { stopReason: "spend", output: "", error: result.text };
    }
  }
  return { stopReason: "steps", output: "" };
}

function endingOf(error: unknown, signal: AbortSignal | undefined): Ending {
  if (signal?.aborted) return { stopReason: "cancelled", output: "" };
  const stopReason = objectOf(error).status === 402 ? "spend" : "failed";
  return { stopReason, output: "", error: messageOf(error) };
}

function createLog(onEvent: RunOptions["onEvent"]): Log {
  const events: RunEvent[] = [];
  return {
    events,
    async append(event) {
      // A copy through JSON is just what a store would give back, and no tool can change it afterwards.
      const copy = JSON.parse(JSON.stringify(event)) as RunEvent;
      events.push(copy);
      if (!onEvent) return;
      await withDeadline(() => onEvent(copy), {
        timeoutMs: LISTENER_TIMEOUT_MS,
        late: "onEvent did not return",
      });
    },
  };
}
