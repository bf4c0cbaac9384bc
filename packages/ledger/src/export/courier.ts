import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@tollway/base";
import type { Destination } from "./destination.ts";
import { dueTenants } from "./outbox.ts";
import { type ExporterOptions, takeTurn } from "./turn.ts";

const TURNS_AT_ONCE = 8;
/** Lets deliveries gather, since each turn costs two commits however many it sends. */
const GATHER_MS = 100;
/** Keeps a long backlog from hammering a destination that is down. */
const BLOCKED_PAUSE_MS = 250;

/** Gives one destination's tenants their turns, round and round. Destinations share nothing, so none waits for another. */
export class Courier {
  readonly #destination: Destination;
  readonly #options: ExporterOptions;
  readonly #turns = new Map<string, Promise<void>>();
  #lastTenant = "";
  #timer: NodeJS.Timeout | undefined;
  #looking: Promise<void> | undefined;
  #mayHaveMore = false;
  #isStopped = false;

  constructor(destination: Destination, options: ExporterOptions) {
    this.#destination = destination;
    this.#options = options;
  }

  wake(): void {
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      this.#look();
    }, GATHER_MS).unref();
  }

  /** Lets the turns end, so that what they sent is known. */
  async stop(): Promise<void> {
    this.#isStopped = true;
    clearTimeout(this.#timer);
    await this.#looking;
    await Promise.all(this.#turns.values());
  }

  #look(): void {
    if (this.#isStopped || this.#turns.size >= TURNS_AT_ONCE) return;
    if (this.#looking) return this.wake();
    this.#looking = this.#startTurns()
      .catch((error: unknown) => this.#warn(error))
      .finally(() => (this.#looking = undefined));
  }

  async #startTurns(): Promise<void> {
    const find = (after: string) =>
      dueTenants(this.#options.database, this.#destination.id, after, TURNS_AT_ONCE + 1);
    const tenants = await find(this.#lastTenant);
    if (this.#lastTenant && tenants.length <= TURNS_AT_ONCE) tenants.push(...(await find("")));
    for (const tenant of tenants) {
      if (this.#isStopped || this.#turns.size >= TURNS_AT_ONCE) break;
      if (this.#turns.has(tenant)) continue;
      this.#lastTenant = tenant;
      this.#turns.set(tenant, this.#runTurn(tenant));
    }
    this.#mayHaveMore = this.#turns.size >= TURNS_AT_ONCE;
  }

  async #runTurn(tenant: string): Promise<void> {
    const outcome = await takeTurn(this.#destination, tenant, this.#options).catch((error: unknown) =>
      this.#warn(error),
    );
    if (outcome !== "done") await sleep(BLOCKED_PAUSE_MS);
    this.#turns.delete(tenant);
    if (this.#mayHaveMore) this.#look();
    else this.wake();
  }

  #warn(error: unknown): void {
    const fields = { destination: this.#destination.id, cause: messageOf(error) };
    this.#options.log.warn(fields, "Deliveries could not be read or recorded");
  }
}
