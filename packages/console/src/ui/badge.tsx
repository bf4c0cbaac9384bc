import type { ReactNode } from "react";
import { capitalized } from "../lib/text.ts";

export type Tone = "neutral" | "good" | "warn" | "bad" | "info";

export const Badge = ({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }) => (
  <span className={`badge ${tone}`}>{children}</span>
);

const TONES: Record<Tone, string[]> = {
  good: ["active", "approved", "delivered", "done", "up", "used"],
  warn: ["pending", "waiting", "interrupted", "stalled", "write", "degraded"],
  bad: ["error", "failed", "denied", "disabled", "destructive", "down"],
  info: ["running", "refund"],
  neutral: [],
};

/** A word from the API, in the one colour that it has on every page. */
export function Status({ of }: { of: string }) {
  const tone = (Object.keys(TONES) as Tone[]).find((each) => TONES[each].includes(of));
  return <Badge tone={tone}>{capitalized(of)}</Badge>;
}
