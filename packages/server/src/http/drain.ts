// Stops a server without losing a request. A balancer will not send a POST twice, so it must never
// find that we closed a connection, accepted or still queued, just as it wrote to it.
import type { Server, ServerResponse } from "node:http";
import { Server as NetServer } from "node:net";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

/** Longer than `keepalive_timeout` in deploy/nginx.conf, so that nginx is the one to close. */
const LINGER_MS = 500;
const POLL_MS = 20;
const SHORT_TURN_MS = 0.2;
const BACKLOG_WAIT_MS = 1000;

export class Drain {
  readonly #server: Server;
  #hasBegun = false;
  #openRequests = 0;
  #lastAcceptedAt = -Infinity;
  #lastAnsweredAt = -Infinity;

  constructor(server: Server) {
    this.#server = server;
    server.on("connection", () => (this.#lastAcceptedAt = performance.now()));
  }

  get hasBegun(): boolean {
    return this.#hasBegun;
  }

  track(response: ServerResponse): void {
    this.#openRequests++;
    response.on("close", this.#onAnswered);
    if (this.#hasBegun) response.setHeader("connection", "close");
  }

  /** From now on, each reply is the last on its connection. */
  begin(): void {
    this.#hasBegun = true;
  }

  /** Stops listening. Resolves when every connection has closed, or all have been idle for a while. */
  async finish(): Promise<void> {
    this.begin();
    await this.#emptyBacklog();
    let hasConnections = true;
    // An HTTP server's own close() would end the idle connections at once.
    NetServer.prototype.close.call(this.#server, () => (hasConnections = false));
    // A timer runs before the sockets are read, and a request may be waiting in one.
    for (await nextTurn(); hasConnections && !this.#isQuiet(); await nextTurn()) await sleep(POLL_MS);
    this.#server.closeIdleConnections();
  }

  #isQuiet(): boolean {
    const lastUsedAt = Math.max(this.#lastAcceptedAt, this.#lastAnsweredAt);
    return this.#openRequests === 0 && performance.now() > lastUsedAt + LINGER_MS;
  }

  readonly #onAnswered = () => {
    if (--this.#openRequests === 0) this.#lastAnsweredAt = performance.now();
  };

  /** Closing resets the connections that the kernel has queued, and Node accepts only one in each turn. */
  async #emptyBacklog(): Promise<void> {
    const deadline = performance.now() + BACKLOG_WAIT_MS;
    await nextTurn();
    for (let start = performance.now(); start < deadline; start = performance.now()) {
      await nextTurn();
      if (this.#lastAcceptedAt < start && performance.now() - start < SHORT_TURN_MS) return;
    }
  }
}
