import type { IncomingMessage } from "node:http";
import { type Accounts, hashSecret, readSecret, senderOf } from "@tollway/accounts";
import { TollwayError } from "@tollway/base";

const WINDOW_MS = 1000;
/** A node takes this many times what it takes from one address. */
const ADDRESSES = 10;

/** Bounds the database reads that wrong credentials cause. One that has worked on this node is never held back. */
export class Strangers {
  /** Distinct ones, so that a backend with one revoked key does not shut out its other keys. */
  readonly #wrongSecrets = new Map<string, Set<string>>();
  #total = 0;
  #resetsAt = 0;

  /** Throws if the request's credential is not worth looking up. */
  screen(request: IncomingMessage, accounts: Accounts, limit: number): void {
    if (this.#total < limit || this.#resetIfDue()) return;
    const sent = this.#wrongSecrets.get(senderOf(request))?.size ?? 0;
    if (sent < limit && this.#total < ADDRESSES * limit) return;
    const secret = readSecret(request.headers);
    if (!secret || accounts.hasAccepted(secret)) return;
    const message =
      "Too many wrong credentials are arriving, so this one was not checked. Try again shortly.";
    throw new TollwayError("rate_limited", message, { retryAfterSeconds: 1 });
  }

  countWrong(request: IncomingMessage): void {
    const secret = readSecret(request.headers);
    if (!secret) return;
    this.#resetIfDue();
    const sender = senderOf(request);
    const secrets = this.#wrongSecrets.get(sender) ?? new Set();
    this.#total -= secrets.size;
    this.#wrongSecrets.set(sender, secrets.add(hashSecret(secret)));
    this.#total += secrets.size;
  }

  #resetIfDue(): boolean {
    if (performance.now() < this.#resetsAt) return false;
    this.#resetsAt = performance.now() + WINDOW_MS;
    this.#wrongSecrets.clear();
    this.#total = 0;
    return true;
  }
}
