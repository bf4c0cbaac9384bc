import type { AgentResult } from "../agent.ts";
import { openSeries, type Role, type SeriesOptions, type SeriesResult } from "./series.ts";

type Step = <Value = unknown>(role: Role<Value>) => Promise<AgentResult<Value> & { value: Value }>;

/**
 * A fixed workflow: `steps` is ordinary code, which calls `step` for each run and branches on what it gives.
 * The steps run one at a time, and the first that is not `done` stops the workflow.
 */
export async function workflow(
  options: SeriesOptions,
  steps: (step: Step) => Promise<unknown>,
): Promise<SeriesResult> {
  const series = await openSeries(options);
  const runs: AgentResult[] = [];
  const stopped = new Error("A step of the workflow was not done.");
  let previous: Promise<unknown> = Promise.resolve();

  const step: Step = <Value>(role: Role<Value>) => {
    const next = previous.then(async () => {
      const run = await series.run(role);
      runs.push(run);
      if (run.stopReason !== "done") throw stopped;
      return run as AgentResult<Value> & { value: Value };
    });
    previous = next;
    return next;
  };

  await steps(step).catch((error: unknown) => {
    if (error !== stopped) throw error;
  });
  return series.resultOf(runs);
}
