import type { Caller } from "@tollway/accounts";
import type { TollwayError } from "@tollway/base";
import type { Call, Demand, Outcome } from "./calls.ts";
import { dueFor, withinHold } from "./decide.ts";
import type { Description, Entry } from "./entries.ts";
import { PATIENCE_MS, type QueuedClosing } from "./writer.ts";

export interface Terms {
  id: string;
  caller: Caller;
  call: Call;
  description: Description;
  demand: Demand;
  nanos: bigint;
  outputCap: number;
  atMs: number;
}

/** Money that is reserved for one call. It ends exactly once: settled, or released if the call was never made. */
export class Hold {
  /** Also the id of the entry. */
  readonly id: string;
  /** The most output, for each choice, that the call may ask for. */
  readonly outputCap: number;
  /** Called if the call has to end now: Tollway is stopping, or has lost its lease. It must still settle. */
  onAbort: ((reason: TollwayError) => void) | undefined;
  readonly #terms: Terms;
  readonly #now: () => number;
  #close: ((closing: QueuedClosing) => void) | undefined;

  constructor(terms: Terms, now: () => number, close: (closing: QueuedClosing) => void) {
    this.id = terms.id;
    this.outputCap = terms.outputCap;
    this.#terms = terms;
    this.#now = now;
    this.#close = close;
  }

  /**
   * Resolves with the entry once it is durable. If the database is away for 5 s it resolves with
   * nothing, so that the reply can finish, and the entry is written when the database is back.
   */
  settle(reported: Outcome): Promise<Entry | undefined> {
    const { id, caller, call, description, demand, nanos, atMs } = this.#terms;
    const outcome = reported.estimated
      ? {
          ...reported,
          usage: withinHold(reported.usage, demand.inputTokens, this.outputCap * demand.choices),
        }
      : reported;
    const entry: Entry = {
      id,
      payer: caller,
      description,
      outcome,
      costNanos: call.costRates.priceOf(outcome.usage, outcome.status === "ok"),
      chargeNanos: dueFor(outcome, call.rates),
      absorbedNanos: 0n,
      startedAtMs: atMs,
      endedAtMs: this.#now(),
    };
    return new Promise((resolve) => {
      const timer = setTimeout(() => resolve(undefined), PATIENCE_MS).unref();
      const limitedBy = entry.chargeNanos > nanos ? caller : undefined;
      const onCommit = (written: Entry | undefined) => {
        clearTimeout(timer);
        resolve(written);
      };
      this.#end({ id, payer: caller, startedAtMs: atMs, entry, limitedBy, onCommit });
    });
  }

  release(): void {
    this.#end({ id: this.id, payer: this.#terms.caller, startedAtMs: this.#terms.atMs });
  }

  #end(closing: QueuedClosing): void {
    const close = this.#close;
    if (!close) throw new Error(`The hold ${this.id} has already ended`);
    this.#close = undefined;
    close(closing);
  }
}
