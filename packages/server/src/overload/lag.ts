/** So many slow turns are no burst, and no single pause of the process. */
const SLOW_TURNS = 10;

/** Tells an event loop that stays behind from one that is catching up. */
export class Lag {
  #score = 0;

  /** True if the loop is saturated, given whether the latest turn was slow. */
  see(isSlow: boolean): boolean {
    this.#score = Math.max(0, Math.min(this.#score + (isSlow ? 1 : -1), 2 * SLOW_TURNS));
    return isSlow && this.#score >= SLOW_TURNS;
  }
}
