// Loaded into a node, with --expose-gc. On SIGUSR2 it logs what the process holds on to.
import { readdirSync } from "node:fs";

process.on("SIGUSR2", () => {
  globalThis.gc();
  const { rss, heapUsed, external } = process.memoryUsage();
  const sample = {
    rss: rss / 2 ** 20,
    heap: (heapUsed + external) / 2 ** 20,
    descriptors: readdirSync("/dev/fd").length,
    handles: process.getActiveResourcesInfo().length,
  };
  console.log(JSON.stringify({ sample }));
});
