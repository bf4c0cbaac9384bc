import type { IncomingMessage } from "node:http";
import { TollwayError } from "@tollway/base";

const WINDOW_MS = 60_000;
const MAX_PER_ADDRESS = 200;
const MAX_PER_NODE = 2000;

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
  readonly #counts = new Map<string, number>();
  #total = 0;
  #resetsAt = 0;

  constructor(what: string) {
    this.#what = what;
  }

  /** Throws past the limit. */
  count(request: IncomingMessage): void {
    if (Date.now() >= this.#resetsAt) {
      this.#resetsAt = Date.now() + WINDOW_MS;
      this.#counts.clear();
      this.#total = 0;
    }
    const sender = senderOf(request);
    const count = this.#counts.get(sender) ?? 0;
    if (count >= MAX_PER_ADDRESS || this.#total >= MAX_PER_NODE) {
      throw new TollwayError("rate_limited", `There are too many ${this.#what}. Try again in a minute.`, {
        retryAfterSeconds: Math.ceil((this.#resetsAt - Date.now()) / 1000),
      });
    }
    this.#counts.set(sender, count + 1);
    this.#total++;
  }
}
