import cluster from "node:cluster";
import type { ServerSignals } from "../cli/signals.ts";

/** A worker runs the same command line as its primary, and each loads only its own code. */
export async function serveWithWorkers(file: string, count: number, signals: ServerSignals): Promise<void> {
  if (cluster.worker) return (await import("./worker.ts")).work(cluster.worker, file, signals);
  return (await import("./primary.ts")).supervise(file, count, signals);
}
