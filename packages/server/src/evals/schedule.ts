// Runs the attempts a few at a time, within one limit on spend.
import { formatAmount, parseAmount } from "@tollway/base";
import { NO_LIMIT } from "../cli/tenant-client.ts";
import { type Attempt, attempt, type Trial } from "./attempt.ts";

/** By then the fault is the set-up's, and more attempts would only cost time and money. */
const MAX_BROKEN_IN_A_ROW = 3;

interface Schedule {
  concurrency: number;
  spend: string | undefined;
  onAttempt(this: void, result: Attempt, spent: string): void;
}

/** The results are in the order of `trials`. Fewer come back if the eval stopped early. */
export async function runAll(
  trials: Omit<Trial, "allowance">[],
  { concurrency, spend = NO_LIMIT, onAttempt }: Schedule,
): Promise<{ attempts: Attempt[]; spent: string }> {
  const results: Attempt[] = [];
  const queue = trials.entries();
  let freeNanos = parseAmount(spend);
  let totalNanos = 0n;
  let idle = Math.min(concurrency, trials.length);
  let brokenInARow = 0;

  async function work() {
    for (const [at, trial] of queue) {
      if (trial.signal.aborted || brokenInARow >= MAX_BROKEN_IN_A_ROW) return;
      // The attempts are different tenants, so no one budget covers them. Their passes' budgets add up to the limit.
      const shareNanos = freeNanos / BigInt(idle--);
      freeNanos -= shareNanos;
      const { result, spentNanos } = await attempt({ ...trial, allowance: formatAmount(shareNanos) });
      // If the ledger could not be asked, the whole share may be gone.
      freeNanos += shareNanos - (spentNanos ?? shareNanos);
      totalNanos += spentNanos ?? parseAmount(result.charge);
      idle++;
      if (brokenInARow < MAX_BROKEN_IN_A_ROW)
        brokenInARow = result.outcome === "broken" ? brokenInARow + 1 : 0;
      results[at] = result;
      onAttempt(result, formatAmount(totalNanos));
    }
  }
  await Promise.all(Array.from({ length: idle }, work));
  return { attempts: results.filter(Boolean), spent: formatAmount(totalNanos) };
}
