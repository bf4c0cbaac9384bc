// A run's result, as Markdown.
import { judge } from "./goals.js";
import { across } from "./statistics.js";
import { number, ranged, table } from "./tables.js";
import { workloads } from "./workloads.js";

const decimalsFor = (limit) => (limit >= 8 ? 1 : 2);

export const showTarget = ({ test, limit }) =>
  Number.isFinite(limit) ? `${test} ${Number(limit.toFixed(2))}` : "";

export const showGoal = ({ figure, limit, isMet }) =>
  figure ? [ranged(figure, decimalsFor(limit)), isMet ? "met" : "**missed**"] : ["", "not measured"];

function workloadTable(name, { lanes, rounds }) {
  const { title, columns } = workloads[name];
  const cell = (lane, [, read, digits]) =>
    ranged(
      across(rounds, (round) => round[lane] && read(round[lane], round, lane)),
      digits,
    );
  const names = Object.keys(lanes);
  const shown = columns.filter((column) => names.some((lane) => cell(lane, column)));
  const rows = names.map((lane) => [lanes[lane], ...shown.map((column) => cell(lane, column))]);
  return rows.length > 0 ? [table([title, ...shown.map(([heading]) => heading)], rows)] : [];
}

export const workloadTables = (result) =>
  Object.entries(result.workloads)
    .flatMap(([name, measured]) => workloadTable(name, measured))
    .join("\n\n");

export function circumstances({ machine, pinned, rounds, seconds, targets, notes, problems }) {
  const all = Object.values(targets);
  const versions = all.flatMap(({ title, version }) => (version ? `${title} ${version}` : []));
  const calls = all.reduce((sum, target) => sum + (target.isTollway ? target.calls : 0), 0);
  const checked = `Every reply behind these figures was right, and Tollway's ledgers have each of its ${number(calls, 0)} calls.`;
  return [
    `Median (lowest–highest) of up to ${rounds} rounds of ${seconds} s, ${pinned ? "pinned" : "not pinned"} to cores.`,
    `${machine.cpu}, ${machine.cores} cores, ${machine.memoryGb} GB; ${machine.system}; ` +
      `${[`Node ${machine.node}`, ...versions].join("; ")}.`,
    `An fsync took ${number(machine.fsyncMs, 2)} ms. The load average at the start was ${number(machine.loadAverage, 2)}.`,
    ...notes,
    ...(problems.length > 0 ? problems.map((problem) => `FAILED: ${problem}`) : [checked]),
  ]
    .map((text) => `- ${text.trim().replaceAll("\n", "\n  ")}`)
    .join("\n");
}

export function toMarkdown(result) {
  const goals = judge(result).map((goal) => [goal.title, showTarget(goal), ...showGoal(goal)]);
  const verdicts = goals.length > 0 && table(["Work", "Target", "Measured", ""], goals);
  return [workloadTables(result), verdicts, circumstances(result)].filter(Boolean).join("\n\n");
}
