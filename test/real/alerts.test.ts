// deploy/monitoring, as Prometheus reads it.
import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../support/database.ts";
import { findProgram } from "../support/programs.ts";
import { ROOT } from "../support/tollway.ts";

const FOLDER = join(ROOT, "deploy/monitoring");

function expectPromtoolToPass(...args) {
  const { status, stdout, stderr } = spawnSync(findProgram("promtool"), args, {
    cwd: FOLDER,
    env: {},
    encoding: "utf8",
  });
  expect(status, `${stdout}${stderr}`).toBe(0);
}

test("each alert fires for its trouble, and none for a healthy node", () => {
  expectPromtoolToPass("test", "rules", "alerts.test.yaml");
});

test("each of the dashboard's queries is valid", () => {
  const { panels } = JSON.parse(readFileSync(join(FOLDER, "dashboard.json"), "utf8"));
  const rules = panels
    .flatMap(({ targets }) => targets)
    .map(({ expr }, at) => ({ record: `query_${at}`, expr: expr.replace(/\$__\w+/g, "5m") }));
  const file = join(tempFolder(), "queries.json");
  writeFileSync(file, JSON.stringify({ groups: [{ name: "dashboard", rules }] }));
  expectPromtoolToPass("check", "rules", file);
});
