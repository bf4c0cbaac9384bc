import type { IncomingMessage } from "node:http";
import { TollwayError } from "@tollway/base";

const WINDOW_MS = 60_000;
/** A node takes this many times what it takes from one address. */
const ADDRESSES = 10;

/** The nearest proxy writes the last forwarded address. With no proxy it can be forged, and the node's limit holds. */
function senderOf({ socket, headers }: IncomingMessage): string {
  const forwarded = String(headers["x-forwarded-for"] ?? "");
  const last = forwarded
    .slice(forwarded.lastIndexOf(",") + 1)
    .trim()
    .slice(0, 64);
  // Some proxies add the port, which is new with each connection.
  return `${socket.remoteAddress} ${last.replace(/(?<=\.\d+|\]):\d+$/, "")}`;
}

/** Limits one kind of request that needs no credential, so that one sender cannot use up what all share. */
export class Throttle {
  readonly #what: string;
  readonly #maxPerAddress: number;
  readonly #counts = new Map<string, number>();
  #total = 0;
  #resetsAt = 0;

  constructor(what: string, maxPerAddress = 200) {
    this.#what = what;
    this.#maxPerAddress = maxPerAddress;
  }

  /** Throws past the limit. */
  count(request: IncomingMessage): void {
    this.check(request);
    const sender = senderOf(request);
    this.#counts.set(sender, (this.#counts.get(sender) ?? 0) + 1);
    this.#total++;
  }

  /** Throws if one more would be past the limit. */
  check(request: IncomingMessage): void {
    if (Date.now() >= this.#resetsAt) {
      this.#resetsAt = Date.now() + WINDOW_MS;
      this.#counts.clear();
      this.#total = 0;
    }
    const count = this.#counts.get(senderOf(request)) ?? 0;
    if (count >= this.#maxPerAddress || this.#total >= ADDRESSES * this.#maxPerAddress) {
      throw new TollwayError("rate_limited", `There are too many ${this.#what}. Try again in a minute.`, {
        retryAfterSeconds: Math.ceil((this.#resetsAt - Date.now()) / 1000),
      });
    }
  }
}
