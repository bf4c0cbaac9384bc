// Bounds the database reads that wrong credentials cause. Past the limit, new ones are looked up together.
// Refusing them unread would let a stranger shut out every new pass and token, and after a restart every key.
import type { IncomingMessage } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { type Accounts, findIssued, hashSecret, isJwt, readSecret } from "@tollway/accounts";
import { TollwayError } from "@tollway/base";
import type { Reader } from "@tollway/store";
import { overloaded } from "./capacity.ts";

const WINDOW_MS = 1000;
const GATHER_MS = 20;
/** Only a database that has stalled lets so many gather. */
const MAX_GATHERED = 10_000;

export class Strangers {
  #wrong = 0;
  #resetsAt = 0;
  #gathered: string[] = [];
  /** The read that will have the gathered hashes, or else the last one. */
  #reading = Promise.resolve(new Set<string>());

  areMany(limit: number): boolean {
    return this.#wrong >= limit && performance.now() < this.#resetsAt;
  }

  countWrong({ headers }: IncomingMessage): void {
    if (!readSecret(headers)) return;
    const now = performance.now();
    if (now >= this.#resetsAt) [this.#wrong, this.#resetsAt] = [0, now + WINDOW_MS];
    this.#wrong++;
  }

  /** Rejects if the request's credential was never issued. */
  async screen({ headers }: IncomingMessage, accounts: Accounts): Promise<void> {
    const secret = readSecret(headers);
    // A forged JWT fails on its signature, before any read.
    if (!secret || isJwt(secret) || accounts.hasAccepted(secret)) return;
    if (this.#gathered.length >= MAX_GATHERED) throw overloaded("too many credentials wait to be checked");
    const hash = hashSecret(secret);
    if (this.#gathered.push(hash) === 1) this.#reading = this.#readNext(accounts.database);
    if (!(await this.#reading).has(hash))
      throw new TollwayError("invalid_credential", "The key is not known, or has expired.");
  }

  async #readNext(database: Reader): Promise<Set<string>> {
    await Promise.allSettled([this.#reading, sleep(GATHER_MS)]);
    return findIssued(database, this.#gathered.splice(0));
  }
}
