// Streams a run's events from the database, so it does not matter which node has the run.
import { once } from "node:events";
import type { IncomingMessage, ServerResponse } from "node:http";
import { TollwayError } from "@tollway/base";
import type { Database } from "@tollway/store";
import { eventsAfter, type RunRow } from "./rows.ts";

/** How often one query looks for what other nodes wrote, while any stream is open. */
const POLL_MS = 500;
/** Within the time after which proxies close a silent connection. */
const HEARTBEAT_MS = 15_000;
/** A reader that takes nothing for this long is dropped. It can resume. */
const STALL_MS = 60_000;
const MAX_STREAMS = { node: 2000, tenant: 200, user: 20 };

type Progress = Pick<RunRow, "credential" | "events" | "status">;

/** Whose allowance a stream counts against, and how to learn that they have lost their rights. */
export interface Watcher {
  tenant: string | null;
  user: string | null;
  recheck(): Promise<unknown>;
}

interface Stream {
  credential: string;
  watcher: Watcher;
  sent: number;
  closing: AbortController;
  /** Set from any news until the stream next looks. */
  hasNews: boolean;
  onNews?: () => void;
}

export class Feed {
  readonly #database: Database;
  readonly #streams = new Set<Stream>();
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(database: Database) {
    this.#database = database;
  }

  /** Resolves when the run has ended, the reader has left, or the server is stopping. */
  async send(
    row: RunRow,
    watcher: Watcher,
    after: number,
    request: IncomingMessage,
    response: ServerResponse,
  ) {
    if (after > row.events) {
      throw new TollwayError(
        "invalid_request",
        `The run has no event ${after} to resume after. Its last is ${row.events}.`,
      );
    }
    // This is what stops an EventSource from connecting again.
    if (row.status === "ended" && after === Number(row.events)) return void response.writeHead(204).end();
    this.#refuseIfTooMany(watcher);
    if (response.destroyed) return;
    response.writeHead(200, {
      "content-type": "text/event-stream; charset=utf-8",
      "x-accel-buffering": "no",
    });
    // A reader connects again after an empty stream, and so reaches another node. After a 503 it would give up.
    if (request.method === "HEAD" || this.#isClosed) return void response.end();
    response.flushHeaders();

    const closing = new AbortController();
    const stream: Stream = { credential: row.credential, watcher, sent: after, closing, hasNews: false };
    response.once("close", () => close(stream));
    this.#streams.add(stream);
    this.#pollSoon();
    try {
      await this.#follow(stream, response);
      response.end();
    } catch (error) {
      response.destroy();
      if (!(error instanceof Error && error.name === "AbortError")) throw error;
    } finally {
      this.#streams.delete(stream);
    }
  }

  notify(credential: string): void {
    for (const stream of this.#streams) if (stream.credential === credential) tell(stream);
  }

  /** Ends every stream, since one would hold up the drain for as long as its run lasts. */
  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
    this.#streams.forEach(close);
  }

  async #follow(stream: Stream, response: ServerResponse): Promise<void> {
    const { credential, watcher, closing } = stream;
    async function write(text: string) {
      if (response.write(text)) return;
      const stall = setTimeout(() => closing.abort(), STALL_MS);
      await once(response, "drain", { signal: closing.signal }).finally(() => clearTimeout(stall));
    }

    while (!closing.signal.aborted) {
      stream.hasNews = false;
      const [run] = await this.#progressOf([credential]);
      // On connecting again, the reader is told why.
      const hasRights = (await watcher.recheck().catch(() => false)) !== false;
      if (!run || !hasRights) return;
      if (run.events > stream.sent) {
        const events = await eventsAfter(this.#database, credential, stream.sent);
        await write(events.map((json) => `id: ${++stream.sent}\ndata: ${json}\n\n`).join(""));
      } else if (run.status === "ended") return;
      else if (!(await news(stream))) await write(":\n\n");
    }
  }

  #progressOf(credentials: string[]): Promise<Progress[]> {
    const sql = "SELECT credential, events, status FROM tollway_runs WHERE credential = ANY(?)";
    return this.#database.all<Progress>(sql, [credentials]);
  }

  #pollSoon(): void {
    if (this.#streams.size === 0 || this.#isClosed) return;
    this.#timer ??= setTimeout(() => {
      // If the database is away, each stream finds that out at its next heartbeat.
      void this.#poll()
        .catch(() => {})
        .then(() => {
          this.#timer = undefined;
          this.#pollSoon();
        });
    }, POLL_MS).unref();
  }

  async #poll(): Promise<void> {
    const streams = [...this.#streams];
    const runs = await this.#progressOf(streams.map(({ credential }) => credential));
    const counts = new Map(runs.map(({ credential, events }) => [credential, Number(events)]));
    for (const stream of streams) if (counts.get(stream.credential) !== stream.sent) tell(stream);
  }

  #refuseIfTooMany({ tenant, user }: Watcher): void {
    const ofTenant = [...this.#streams].filter(({ watcher }) => watcher.tenant === tenant);
    const ofUser = ofTenant.filter(({ watcher }) => user !== null && watcher.user === user);
    const open = { user: ofUser.length, tenant: ofTenant.length, node: this.#streams.size };
    const full = (["user", "tenant", "node"] as const).find((whose) => open[whose] >= MAX_STREAMS[whose]);
    if (!full) return;
    const message = `A ${full} can have ${MAX_STREAMS[full]} event streams open. Close some.`;
    throw new TollwayError("rate_limited", message, { retryAfterSeconds: 5 });
  }
}

function tell(stream: Stream): void {
  stream.hasNews = true;
  stream.onNews?.();
}

function close(stream: Stream): void {
  stream.closing.abort();
  tell(stream);
}

/** False if there was none before a heartbeat is due. */
async function news(stream: Stream): Promise<boolean> {
  if (stream.hasNews) return true;
  let timer: NodeJS.Timeout | undefined;
  await new Promise<void>((resolve) => {
    stream.onNews = resolve;
    timer = setTimeout(resolve, HEARTBEAT_MS);
  });
  clearTimeout(timer);
  return stream.hasNews;
}
