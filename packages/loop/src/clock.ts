/** A run's working time. It starts at once, and aborts `timeUp` at the limit. */
export class Clock {
  readonly #timeUp = new AbortController();
  readonly #limitMs: number;
  #bankedMs: number;
  #since: number | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #pauses = 1;

  constructor(elapsedMs: number, limitMs: number) {
    this.#bankedMs = elapsedMs;
    this.#limitMs = limitMs;
    this.resume();
  }

  get timeUp(): AbortSignal {
    return this.#timeUp.signal;
  }

  get elapsedMs(): number {
    return this.#bankedMs + (this.#since === undefined ? 0 : performance.now() - this.#since);
  }

  pause(): void {
    this.#pauses++;
    this.#bankedMs = this.elapsedMs;
    this.#since = undefined;
    clearTimeout(this.#timer);
  }

  resume(): void {
    if (--this.#pauses > 0) return;
    this.#since = performance.now();
    const ring = () => this.#timeUp.abort(new Error("The run's time is up."));
    if (this.#bankedMs >= this.#limitMs) ring();
    else this.#timer = setTimeout(ring, this.#limitMs - this.#bankedMs);
  }

  readonly without = async <Result>(work: () => Promise<Result>): Promise<Result> => {
    this.pause();
    try {
      return await work();
    } finally {
      this.resume();
    }
  };
}
