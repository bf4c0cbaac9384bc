// One span for a hosted run, however many nodes work on it. The node that ends the run sends it.
import { SpanKind } from "@opentelemetry/api";
import type { RunTracer } from "@tollway/runs";
import { readTraceparent, traceparentOf } from "./context.ts";
import type { Recorder } from "./recorder.ts";

export const runTracer = (recorder: Recorder): RunTracer => ({
  begin(tenant, given) {
    const parent = readTraceparent(given);
    const context = recorder.contextFor({ tenant, parent, isOwn: false });
    return { traceparent: traceparentOf(context), parent: parent && traceparentOf(parent) };
  },

  end(trace, run) {
    const context = readTraceparent(trace.traceparent);
    if (!context) return;
    const startedAtMs = Date.parse(run.createdAt);
    recorder.add({
      name: "invoke_agent",
      kind: SpanKind.INTERNAL,
      context: { ...context, isRemote: false },
      parent: readTraceparent(trace.parent),
      startedAtMs,
      // It may have begun by another node's clock.
      durationMs: Math.max(0, Date.now() - startedAtMs),
      errorType: run.stopReason === "failed" ? "failed" : undefined,
      attributes: {
        "gen_ai.operation.name": "invoke_agent",
        "gen_ai.request.model": run.model,
        "tollway.tenant": run.tenant,
        "tollway.run.id": run.id,
        "tollway.run.steps": run.steps,
        "tollway.run.stop_reason": run.stopReason ?? undefined,
        "tollway.run.charge": run.charge,
      },
    });
  },
});
