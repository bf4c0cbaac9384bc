import { LastHour } from "@tollway/base";

const FAILURES_IN_A_ROW_WHEN_DOWN = 3;
const FAILING_SHARE_WHEN_DEGRADED = 0.05;

/** What this node's own calls have shown of a provider. Nothing probes it. */
export class ProviderHealth {
  readonly #attempts = new LastHour<"answered" | "failed">();
  #failuresInARow = 0;
  #lastFailure: { at: string; cause: string } | null = null;

  recordAnswer(): void {
    this.#attempts.count("answered");
    this.#failuresInARow = 0;
  }

  recordFailure(cause: string): void {
    this.#attempts.count("failed");
    this.#failuresInARow++;
    this.#lastFailure = { at: new Date().toISOString(), cause };
  }

  report() {
    const { answered = 0, failed: failures = 0 } = this.#attempts.totals();
    const attempts = answered + failures;
    return { state: this.#stateAt(attempts, failures), attempts, failures, lastFailure: this.#lastFailure };
  }

  #stateAt(attempts: number, failures: number) {
    if (attempts === 0) return "idle";
    if (this.#failuresInARow >= FAILURES_IN_A_ROW_WHEN_DOWN) return "down";
    return this.#failuresInARow > 0 || failures / attempts > FAILING_SHARE_WHEN_DEGRADED ? "degraded" : "up";
  }
}
