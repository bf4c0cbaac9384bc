import type { Log } from "@tollway/base";
import { modelCallTracer } from "./model-calls.ts";
import { Recorder } from "./recorder.ts";
import { runTracer } from "./runs.ts";
import { toolCallTracer } from "./tool-calls.ts";

export function createTracers(log: Log) {
  const recorder = new Recorder(log);
  return {
    recorder,
    modelCalls: modelCallTracer(recorder),
    toolCalls: toolCallTracer(recorder),
    runs: runTracer(recorder),
  };
}

export type Tracers = ReturnType<typeof createTracers>;
