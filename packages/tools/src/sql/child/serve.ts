// A child's side: it answers its parent's requests, one at a time, under a watchdog.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { messageOf } from "../../values.ts";
import { Failure } from "../failure.ts";
import type { Reply, Request } from "./protocol.ts";

const COLLECT_AFTER_MS = 200;

export type Methods = Record<string, (input: never) => unknown>;

export async function serve(methods: Methods): Promise<void> {
  // These reach the whole process group, and the parent wants its calls to finish first.
  process.on("SIGINT", () => {}).on("SIGTERM", () => {});
  const workerData = process.argv[2];
  const watchdog = new Worker(new URL("./watchdog.js", import.meta.url), { workerData });
  const [baseline] = (await once(watchdog, "message")) as [number];
  const done = (value: unknown): Reply => ({ value, grownBytes: process.memoryUsage.rss() - baseline });

  async function answer({ method, input }: Request): Promise<Reply> {
    watchdog.postMessage(true);
    try {
      return done(await methods[method]?.(input as never));
    } catch (error) {
      return { blame: error instanceof Failure ? error.blame : undefined, message: messageOf(error) };
    } finally {
      watchdog.postMessage(false);
    }
  }
  process.on("message", (request: Request) => void answer(request).then((reply) => process.send?.(reply)));
  process.send?.(done(undefined));
}

let collection: NodeJS.Timeout | undefined;

/** The SQLite driver frees a closed database, and its file, only when its statements have been collected. */
export function collectGarbage(): void {
  collection ??= setTimeout(() => {
    collection = undefined;
    globalThis.gc?.();
  }, COLLECT_AFTER_MS);
}
