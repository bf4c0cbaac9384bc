// One worker, as the primary sees it.
import type { ChildProcess } from "node:child_process";
import cluster from "node:cluster";
import type { Scrape } from "../monitoring/exposition.ts";
import { UserError } from "../user-error.ts";
import { type Briefing, Channel, type PrimaryMethods, type Status, type WorkerMethods } from "./channel.ts";

interface Ending {
  isClean: boolean;
  cause: string;
}

export class Member {
  readonly channel: Channel<WorkerMethods>;
  /** Rejects with the cause if it ends first. */
  readonly started: Promise<Status>;
  readonly ended: Promise<Ending>;
  /** By `performance.now()`. */
  readyAt: number | undefined;
  readonly #worker = cluster.fork();
  #isBriefed = false;

  constructor(briefing: Briefing, scrapeAll: () => Promise<Scrape>) {
    closeLastConnectionAtExit(this.#worker.process);
    let failure: string | undefined;
    let onReady: (status: Status) => void;
    this.channel = new Channel(this.#worker, {
      brief: () => {
        this.#isBriefed = true;
        return briefing;
      },
      ready: (status) => {
        this.readyAt = performance.now();
        onReady(status);
      },
      failed: (cause) => void (failure = cause),
      scrapeAll,
    } satisfies PrimaryMethods);
    this.ended = new Promise((resolve) => {
      this.#worker.on("exit", (code, signal) =>
        resolve({ isClean: code === 0, cause: failure ?? `A worker exited with ${signal ?? code}.` }),
      );
      this.#worker.on("error", ({ message }) => {
        // Any other is a message that could not be sent, and an exit follows.
        if (!this.pid) resolve({ isClean: false, cause: `A worker could not be started: ${message}.` });
      });
    });
    this.started = new Promise((resolve, reject) => {
      onReady = resolve;
      void this.ended.then(({ cause }) => reject(new UserError(cause)));
    });
    this.started.catch(() => {});
  }

  get pid(): number {
    return this.#worker.process.pid ?? 0;
  }

  /** For a request whose answer does not matter, since the worker may be gone. */
  tell(method: "discard" | "reseal" | "sweep" | "stop" | "hurry"): Promise<void> {
    return this.channel.ask(method).catch(() => {});
  }

  /** One that has no config yet has nothing to lose, and may not be listening for messages. */
  stop(): void {
    if (this.#isBriefed) void this.tell("stop");
    else this.kill();
  }

  kill(): void {
    this.#worker.process.kill("SIGKILL");
  }
}

/**
 * Node keeps a connection open until the worker says that it has it, so one on its way to a worker that
 * dies would hang for good. It sends one at a time, and closing one that did arrive does nothing.
 */
function closeLastConnectionAtExit(child: ChildProcess): void {
  if (!child.connected) return;
  const send = child.send.bind(child) as (...given: unknown[]) => boolean;
  let last: { close(): void } | undefined;
  child.send = (message: unknown, ...rest: unknown[]) => {
    if ((message as { act?: string }).act === "newconn") last = rest[0] as typeof last;
    return send(message, ...rest);
  };
  child.on("exit", () => last?.close());
}
