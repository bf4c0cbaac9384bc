// A thread of each child. SQLite cannot be interrupted and keeps no heap limit, so this ends the whole process.
import { writeSync } from "node:fs";
import { Socket } from "node:net";
import { parentPort, workerData } from "node:worker_threads";
import { OUT_OF_MEMORY } from "./protocol.ts";

const CHECK_EVERY_MS = 5;

const baseline = process.memoryUsage.rss();
const die = () => process.kill(process.pid, "SIGKILL");
let checks: NodeJS.Timeout | undefined;

function checkMemory(): void {
  if (process.memoryUsage.rss() - baseline <= Number(workerData)) return;
  try {
    writeSync(1, OUT_OF_MEMORY);
  } finally {
    die();
  }
}

// The parent never writes here, and the system closes its end however it dies.
new Socket({ fd: 0, writable: false }).on("close", die).on("error", die).resume();

parentPort?.on("message", (isBusy: boolean) => {
  clearInterval(checks);
  if (isBusy) checks = setInterval(checkMemory, CHECK_EVERY_MS);
});
parentPort?.postMessage(baseline);
