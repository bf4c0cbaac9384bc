import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { ROOT, serve, start } from "./support/tollway.ts";

const cwd = join(ROOT, "examples/patterns");

test("each pattern's example runs on the config beside it", async () => {
  const { providers, models } = parse(readFileSync(join(cwd, "tollway.yaml"), "utf8"));
  const tollway = await serve({ providers, models });
  const env = { TOLLWAY_URL: tollway.url, TOLLWAY_KEY: await tollway.signUp() };
  const [workflow, coordinator, choreography] = await Promise.all(
    ["workflow.js", "coordinator.js", "choreography.js"].map(async (file) => {
      const { stdout, stderr } = await start(process.execPath, [file], { cwd, env }).ended;
      return stdout + stderr;
    }),
  );

  expect(workflow).toMatch(/refunded\.\ndone after 2 runs, for \$0\.000/);
  expect(coordinator).toContain("Basic is $5");
  expect(coordinator).toMatch(/four times as much as Basic\.\ndone, for \$0\.000/);
  expect(choreography).toMatch(/writer: See what you mean\.\ncritic: OK\ndone after 4 runs/);
});
