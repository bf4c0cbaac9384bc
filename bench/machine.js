import { spawnSync } from "node:child_process";
import { closeSync, fsyncSync, openSync, readFileSync, statfsSync, writeSync } from "node:fs";
import { cpus, loadavg, release, totalmem, type } from "node:os";
import { join } from "node:path";
import { median } from "./statistics.js";

export const TASKSET = "taskset";
const TMPFS = 0x01021994;

/** Moves this process, which is the load, to one core, and names another for the proxies. Undefined if it cannot. */
export function pinCores() {
  if (process.platform !== "linux") return undefined;
  const allowed = /^Cpus_allowed_list:(.*)/m
    .exec(readFileSync("/proc/self/status", "latin1"))?.[1]
    .match(/\d+/g);
  if (!allowed || allowed.length < 2) return undefined;
  const cores = { load: Number(allowed[0]), proxy: Number(allowed.at(-1)) };
  const { status } = spawnSync(TASKSET, ["-a", "-c", "-p", String(cores.load), String(process.pid)]);
  return status === 0 ? cores : undefined;
}

/** Rewrites one page and syncs it, as a commit does in a write-ahead log that has reached its size. */
function fsyncMs(folder) {
  const file = openSync(join(folder, "fsync"), "w");
  const times = Array.from({ length: 100 }, (_, index) => {
    writeSync(file, Buffer.alloc(4096, index), 0, 4096, 0);
    const start = performance.now();
    fsyncSync(file);
    return performance.now() - start;
  });
  closeSync(file);
  return median(times);
}

export const describeMachine = (folder) => ({
  cpu: cpus()[0]?.model.trim() ?? "unknown",
  cores: cpus().length,
  memoryGb: Math.round(totalmem() / 2 ** 30),
  system: `${type()} ${release()} ${process.arch}`,
  node: process.versions.node,
  loadAverage: loadavg()[0],
  fsyncMs: fsyncMs(folder),
  diskIsMemory: statfsSync(folder).type === TMPFS,
});
