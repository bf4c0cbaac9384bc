import { MAX_TIMEOUT_MS } from "./deadline.ts";

export interface Limits {
  /** The most model calls in a run. 20 by default. */
  steps: number;
  /** How long one model call may take. 10 minutes by default. */
  modelTimeoutMs: number;
  /** How long one tool call may take. 1 hour by default, so that a server's own limit comes first. */
  toolTimeoutMs: number;
}

export const LISTENER_TIMEOUT_MS = 60_000;

export function resolveLimits(given: Partial<Limits> = {}): Limits {
  const { steps = 20, modelTimeoutMs = 600_000, toolTimeoutMs = 3_600_000 } = given;
  const limits = { steps, modelTimeoutMs, toolTimeoutMs };
  for (const [name, value] of Object.entries(limits)) {
    if (!Number.isInteger(value) || value < 1 || value > MAX_TIMEOUT_MS) {
      throw new RangeError(`limits.${name} must be a whole number from 1 to ${MAX_TIMEOUT_MS}.`);
    }
  }
  return limits;
}
