import type { RunSummary } from "@tollway/client";
import { Badge, Status } from "./badge.tsx";

const LIMITS: Record<string, string> = { steps: "Step limit", spend: "Spend limit", time: "Time limit" };

export function RunStatus({ run: { status, stopReason } }: { run: RunSummary }) {
  const limit = stopReason && LIMITS[stopReason];
  return limit ? <Badge tone="warn">{limit}</Badge> : <Status of={stopReason ?? status} />;
}
