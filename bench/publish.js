// `npm run bench:publish -- FILE…`: rewrites the figures of docs/performance.md, and its chart, from runs with --json.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { toChart } from "./chart.js";
import { writeFigures } from "./figures.js";
import { judge } from "./goals.js";
import { fromCaller } from "./options.js";
import { ROOT, runCommand } from "./processes.js";
import { circumstances, showGoal, showTarget, workloadTables } from "./report.js";
import { table } from "./tables.js";

const nodeOf = ({ machine }) => `Node ${machine.node.split(".")[0]}`;

function readRun(file) {
  const text = readFileSync(fromCaller(file), "utf8");
  // Without --silent, npm prints its own lines first.
  const start = text.search(/^\{/m);
  if (start < 0) throw new Error(`${file} is not the output of "npm run bench -- --json".`);
  const run = JSON.parse(text.slice(start));
  if (run.problems.length > 0) throw new Error(`The run in ${file} failed: ${run.problems[0]}`);
  return run;
}

/** A column for each run. A target that depends on the run is given for each, in the same order. */
function goalTable(runs) {
  const judged = runs.map(judge);
  const titles = new Set(judged.flat().map(({ title }) => title));
  const rows = [...titles].map((title) => {
    const goals = judged.map((each) => each.find((goal) => goal.title === title) ?? {});
    const targets = new Set(goals.map(showTarget).filter(Boolean));
    return [
      title,
      [...targets].join("; "),
      ...goals.map((goal) => showGoal(goal).filter(Boolean).join(", ")),
    ];
  });
  return table(["Work", "Target", ...runs.map(nodeOf)], rows);
}

await runCommand(() => {
  const runs = process.argv.slice(2).map(readRun);
  if (runs.length === 0) throw new Error("Usage: npm run bench:publish -- FILE…  The first run is charted.");
  const details = runs.flatMap((run) => [`### On ${nodeOf(run)}`, workloadTables(run), circumstances(run)]);
  const chart =
    "![CPU time a call, for each proxy. The tables below have the same figures.](performance.svg)";
  writeFileSync(join(ROOT, "docs/performance.svg"), toChart(runs[0]));
  writeFigures("docs/performance.md", [chart, goalTable(runs), ...details].join("\n\n"));
  console.log("Wrote docs/performance.md and docs/performance.svg.");
});
