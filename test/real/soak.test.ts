// The short forms of `npm run soak`. Each trial makes its own checks, and prints what it found.
import { join } from "node:path";
import { onTestFinished, test, expect } from "vitest";
import { ROOT, start } from "../support/tollway.ts";

function soak(trial) {
  const { PATH, TOLLWAY_TEST_PROGRAMS } = process.env;
  const args = [join(ROOT, "soak/run.js"), trial, "--short", "--seed=1"];
  const { ended, kill } = start(process.execPath, args, { env: { PATH, TOLLWAY_TEST_PROGRAMS } });
  // Unlike SIGKILL, this lets it end the servers that it started.
  onTestFinished(() => kill("SIGTERM"));
  return ended;
}

// Side by side, since both spend most of their time waiting.
test("three nodes behind nginx lose nothing to faults, and fail no call in a rolling restart", async () => {
  for (const { code, stdout, stderr } of await Promise.all([soak("faults"), soak("restarts")])) {
    expect(code, stdout + stderr).toBe(0);
    expect(stdout).toMatch(/passed\n$/);
  }
}, 300_000);
