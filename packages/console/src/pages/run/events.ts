// The events of a run, as far as this page reads them. docs/loop.md has them all.
export interface Metered {
  callId?: string;
  charge?: string;
}

export interface PlanItem {
  text: string;
  status: "todo" | "doing" | "done";
}

interface OfCall {
  id: string;
  name: string;
}

export type StepEvent = { step: number } & (
  | ({ type: "model.replied"; text: string; toolCalls: (OfCall & { arguments: string })[] } & Metered)
  | ({ type: "model.failed"; error: string } & Metered)
  | ({ type: "tool.called"; arguments: unknown } & OfCall)
  | ({ type: "tool.waiting" } & OfCall & Metered)
  | ({ type: "tool.returned"; text: string; isError: boolean } & OfCall & Metered)
  | { type: "plan.updated"; plan: PlanItem[] }
  | { type: "check.failed"; complaint: string }
  | ({ type: "history.compacted"; throughStep: number } & Metered)
);

export type RunEvent = StepEvent | { type: "run.started" | "run.ended" };
