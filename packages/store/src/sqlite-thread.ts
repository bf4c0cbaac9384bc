import { Worker } from "node:worker_threads";
import { DatabaseError } from "./database.ts";
import type { Link } from "./sqlite-connection.ts";
import type { Order, Reply } from "./sqlite-worker.ts";

/** Connections to one file on a thread of their own, for work that would hold up every stream on this one. */
export class SqliteThread {
  readonly #worker: Worker;
  readonly #waiting = new Map<number, (reply: Reply) => void>();
  #lastId = 0;
  #end: Error | undefined;

  constructor(file: string) {
    this.#worker = new Worker(new URL("sqlite-worker.js", import.meta.url), {
      workerData: file,
      execArgv: [],
    });
    this.#worker.on("message", (reply: Reply) => this.#waiting.get(reply.id)?.(reply));
    this.#worker.on("error", (error) => (this.#end = error));
    this.#worker.on("exit", () => {
      const { message } = (this.#end ??= new Error("The database's thread has ended"));
      for (const [id, answer] of this.#waiting) answer({ id, failure: { message, errcode: undefined } });
    });
  }

  get hasEnded(): boolean {
    return this.#end !== undefined;
  }

  connect(): Link {
    const connection = ++this.#lastId;
    const relay =
      (method: keyof Link) =>
      <Result>(...args: unknown[]) =>
        this.#ask({ id: ++this.#lastId, connection, method, args }) as Promise<Result>;
    return {
      all: relay("all"),
      run: relay("run"),
      insert: async (table, rows) => (rows.length > 0 ? relay("insert")(table, rows) : undefined),
      lock: async () => {},
      whenUnlocked: relay("whenUnlocked"),
      prepareToWrite: relay("prepareToWrite"),
      commit: relay("commit"),
      rollBack: relay("rollBack"),
      close: relay("close"),
    };
  }

  async close(): Promise<void> {
    await this.#worker.terminate();
  }

  #ask(order: Order): Promise<unknown> {
    if (this.#end) return Promise.reject(new DatabaseError(this.#end));
    return new Promise((resolve, reject) => {
      this.#worker.postMessage(order);
      this.#waiting.set(order.id, ({ result, failure }) => {
        this.#waiting.delete(order.id);
        if (failure) reject(new DatabaseError(failure));
        else resolve(result);
      });
    });
  }
}
