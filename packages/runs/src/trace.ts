// A run's place in a trace is stored with it, so that every node which takes it up adds to the same one.
import type { RunRow, RunSummary } from "./rows.ts";

export interface RunTrace {
  /** Of the run's own span. */
  traceparent: string;
  /** Of the request that started it. */
  parent?: string | undefined;
}

export interface RunTracer {
  begin(tenant: string, traceparent: unknown): RunTrace;
  /** Called on the node that ended the run, after the commit. */
  end(trace: RunTrace, run: RunSummary): void;
}

export const traceOf = ({ trace }: RunRow): RunTrace | undefined => (trace ? JSON.parse(trace) : undefined);
