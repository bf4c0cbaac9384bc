const HOUR_MS = 3_600_000;
const LENGTHS_MS: Record<string, number> = { hour: HOUR_MS, day: 24 * HOUR_MS, week: 7 * 24 * HOUR_MS };

/** When the window that ends at `resetsAt` began. A month starts on its anchor's day, or its last if that is sooner. */
export function windowStart(
  period: string,
  resetsAt: string | null,
  anchor?: string | null,
): string | undefined {
  if (!resetsAt) return undefined;
  const start = new Date(resetsAt);
  const lengthMs = LENGTHS_MS[period];
  if (lengthMs) return new Date(start.getTime() - lengthMs).toISOString();
  start.setUTCDate(0);
  start.setUTCDate(Math.min(start.getUTCDate(), anchor ? new Date(anchor).getUTCDate() : 1));
  return start.toISOString();
}

export const eachPeriod = (period: string) =>
  period === "total" ? "in all" : `${period === "hour" ? "an" : "a"} ${period}`;
