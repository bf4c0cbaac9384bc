import type { Reader } from "./database.ts";

/** How long what a node remembers is trusted before asking whether another node changed anything. */
export const TRUST_MS = 1000;

// Either clock can miss time: the first stops while a machine is suspended, and the second can be set back.
const thisMoment = () => ({ elapsedMs: performance.now(), timeMs: Date.now() });

/** A table's one row, which every change raises, so that nodes know when to forget what they remember. */
export class Revision {
  readonly #database: Reader;
  readonly #table: string;
  readonly #onChange: () => Promise<void> | void;
  #seen: bigint | undefined;
  #askedAt = { elapsedMs: -Infinity, timeMs: -Infinity };
  #check: Promise<void> | undefined;

  constructor(database: Reader, table: string, onChange: () => Promise<void> | void) {
    this.#database = database;
    this.#table = table;
    this.#onChange = onChange;
  }

  get isTrusted(): boolean {
    const { elapsedMs, timeMs } = this.#askedAt;
    return performance.now() <= elapsedMs + TRUST_MS && Date.now() <= timeMs + TRUST_MS;
  }

  /** Resolves once every change that is older than `TRUST_MS` has been heard of. */
  async refresh(): Promise<void> {
    const isJoining = this.#check !== undefined;
    await this.#checkOnce();
    // The check that was joined may be from before this process was frozen.
    if (isJoining && !this.isTrusted) await this.#checkOnce();
  }

  /** Resolves once every change that is committed by now has been heard of. */
  async catchUp(): Promise<void> {
    await this.#check?.catch(() => {});
    await this.#checkOnce();
  }

  #checkOnce(): Promise<void> {
    return (this.#check ??= this.#read().finally(() => (this.#check = undefined)));
  }

  async #read(): Promise<void> {
    const askedAt = thisMoment();
    const [row] = await this.#database.all<{ revision: bigint }>(`SELECT revision FROM ${this.#table}`);
    if (row?.revision !== this.#seen) await this.#onChange();
    this.#seen = row?.revision;
    this.#askedAt = askedAt;
  }
}
