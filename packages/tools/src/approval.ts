import type { Effect } from "./tool.ts";

export const APPROVALS = ["none", "confirm", "review"] as const;
export type Approval = (typeof APPROVALS)[number];

export function defaultApproval(effect: Effect): Approval {
  return effect === "destructive" ? "confirm" : "none";
}

/** Says why a tool may not run. There is no way to ask anyone, so whatever needs approval fails closed. */
export function approvalRefusal(tool: { name: string; approval: Approval }): string | undefined {
  if (tool.approval === "none") return undefined;
  return (
    `"${tool.name}" needs approval, which Tollway cannot ask for yet, so it does not run. ` +
    "The operator can allow it by setting `approval: none` in `overrides`."
  );
}
