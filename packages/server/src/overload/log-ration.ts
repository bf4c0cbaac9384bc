import type { ErrorCode } from "@tollway/base";

const LINES_A_SECOND = 100;

/** Keeps a flood of refusals from becoming a flood of log lines. One code does not crowd out another. */
export class LogRation {
  readonly #codes = new Map<ErrorCode, { resetsAt: number; lines: number; skipped: number }>();

  /** Undefined if this line is to be skipped, or else how many were since the last. */
  take(code: ErrorCode): number | undefined {
    const now = performance.now();
    let ration = this.#codes.get(code);
    if (!ration || now >= ration.resetsAt)
      this.#codes.set(code, (ration = { resetsAt: now + 1000, lines: 0, skipped: ration?.skipped ?? 0 }));
    if (++ration.lines > LINES_A_SECOND) {
      ration.skipped++;
      return undefined;
    }
    const { skipped } = ration;
    ration.skipped = 0;
    return skipped;
  }
}
