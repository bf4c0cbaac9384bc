// The simulation and the fuzzers of `npm test`, with many more seeds.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { ROOT } from "../../bench/processes.js";

const VITEST = join(ROOT, "node_modules/vitest/vitest.mjs");

async function runTests(filter, { seeds = 10_000 }, env) {
  const child = spawn(process.execPath, [VITEST, "run", "--project=quick", filter], {
    cwd: ROOT,
    env: { PATH: process.env.PATH, TOLLWAY_TEST_SEEDS: String(seeds), ...env },
    stdio: "inherit",
  });
  process.on("exit", () => child.kill());
  const [code] = await once(child, "close");
  return { figures: { seeds }, problems: code === 0 ? [] : ["The tests above failed."] };
}

export const simulation = (options) => runTests("packages/ledger/test/simulation.test.ts", options);
export const fuzz = (options) => runTests("/test/fuzz", options, { TOLLWAY_TEST_SEED: String(options.seed) });
