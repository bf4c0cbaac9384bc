// One answer from the model, however many tries it takes. Each try that fails is an event.
import { sleep, withDeadline } from "./deadline.ts";
import type { Metered, ModelContext, ModelReply, ModelRequest } from "./model.ts";
import type { Run } from "./run.ts";
import { messageOf, objectOf } from "./values.ts";

const FIRST_BACKOFF_MS = 1000;
const LONGEST_BACKOFF_MS = 30_000;
/** A server that asks for a longer wait is not having a passing fault. */
const LONGEST_RETRY_AFTER_MS = 600_000;

export async function askModel(
  run: Run,
  request: ModelRequest,
  onDelta: ModelContext["onDelta"] = () => {},
): Promise<ModelReply> {
  const { state, limits, signal } = run;
  for (;;) {
    if (state.retry) await sleep(Math.min(state.retry.atMs - Date.now(), LONGEST_RETRY_AFTER_MS), signal);
    signal.throwIfAborted();
    const metered: Metered = {};
    const onMetered = (known: Metered) => void Object.assign(metered, known);
    try {
      const reply = await withDeadline(
        (signal) => run.options.model(request, { signal, onDelta, onMetered }),
        {
          timeoutMs: limits.modelTime,
          late: "The model did not reply",
          signal,
        },
      );
      const { text, toolCalls, truncated, capLowered, usage, providerData } = reply;
      const { callId = metered.callId, charge = metered.charge } = reply;
      return { text: text || "", toolCalls, truncated, capLowered, usage, providerData, callId, charge };
    } catch (error) {
      const failures = state.retry?.failures ?? 0;
      const retryInMs = signal.aborted || failures >= limits.retries ? undefined : backoff(error, failures);
      const step = state.steps.length + 1;
      await run.record({ type: "model.failed", step, error: messageOf(error), retryInMs, ...metered });
      if (retryInMs === undefined) throw error;
    }
  }
}

function backoff(error: unknown, failures: number): number | undefined {
  const { retryable, retryAfterMs } = objectOf(error);
  if (retryable !== true) return undefined;
  if (typeof retryAfterMs === "number")
    return retryAfterMs <= LONGEST_RETRY_AFTER_MS ? retryAfterMs : undefined;
  return Math.round(Math.min(FIRST_BACKOFF_MS * 2 ** failures, LONGEST_BACKOFF_MS) * (1 - Math.random() / 2));
}
