import { sum } from "../../lib/money.ts";
import type { Metered, PlanItem, RunEvent, StepEvent } from "./events.ts";

export interface Call extends Metered {
  id: string;
  name: string;
  /** As the tool got them, or else the model's text, which may not be JSON. */
  arguments: unknown;
  state: "queued" | "running" | "waiting" | "done" | "error";
  result?: string;
}

export interface Step {
  number: number;
  reply?: Metered & { text: string };
  notes: (Metered & { text: string })[];
  calls: Call[];
  charge: string;
}

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}

function apply(step: Step, event: StepEvent): void {
  const { callId, charge } = event as Metered;
  if (charge) step.charge = sum([step.charge, charge]);
  const note = (text: string) => void step.notes.push({ text, callId, charge });
  const update = (id: string, changes: Partial<Call>) =>
    void Object.assign(step.calls.find((call) => call.id === id) ?? {}, changes);

  switch (event.type) {
    case "model.replied":
      step.reply = { text: event.text, callId, charge };
      step.calls = event.toolCalls.map((call) => ({
        ...call,
        arguments: parsed(call.arguments),
        state: "queued",
      }));
      return;
    case "tool.called":
      return update(event.id, { state: "running", arguments: event.arguments });
    case "tool.waiting":
      return update(event.id, { state: "waiting" });
    case "tool.returned":
      return update(event.id, {
        state: event.isError ? "error" : "done",
        result: event.text,
        callId,
        charge,
      });
    case "model.failed":
      return note(`The model call failed: ${event.error}`);
    case "check.failed":
      return note(`The answer did not pass its check: ${event.complaint}`);
    case "history.compacted":
      return note(`The history up to step ${event.throughStep} was summarized.`);
  }
}

/** Folds a run's events into what the page shows. */
export function stepsOf(events: RunEvent[]): { steps: Step[]; plan: PlanItem[] } {
  const steps = new Map<number, Step>();
  for (const event of events) {
    if (!("step" in event)) continue;
    const step = steps.get(event.step) ?? { number: event.step, notes: [], calls: [], charge: "0" };
    steps.set(event.step, step);
    apply(step, event);
  }
  const plan = events.findLast((event) => event.type === "plan.updated")?.plan ?? [];
  return { steps: [...steps.values()], plan };
}
