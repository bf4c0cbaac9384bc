import { spread } from "./statistics.js";

/** Differences and ratios are taken within a round, so that a slow spell of the machine falls on both sides. */
export function summarise(rounds, name, { showsAddedLatency }) {
  const over = (read) => spread(rounds.map(read));
  const added = (round, of) => round[of].latencyMs - round.direct.latencyMs;
  const figures = {
    callsASecond: over((round) => round[name].callsASecond),
    latencyMs: over((round) => round[name].latencyMs),
  };
  if (name === "direct") return figures;
  return {
    ...figures,
    cpuMicros: over((round) => round[name].cpuMicros),
    busyPercent: over((round) => round[name].busyPercent),
    cpuRatio: over((round) => round[name].cpuMicros / round.bare.cpuMicros),
    throughputRatio: over((round) => round[name].callsASecond / round.bare.callsASecond),
    ...(showsAddedLatency && {
      addedMs: over((round) => added(round, name)),
      addedRatio: over((round) => added(round, name) / added(round, "bare")),
    }),
  };
}

const number = (value, digits) =>
  value.toLocaleString("en-US", { minimumFractionDigits: digits, maximumFractionDigits: digits });

const middle = (figure, digits) => (figure ? number(figure.median, digits) : "");

export function ranged(figure, digits) {
  if (!figure) return "";
  const [min, max] = [number(figure.min, digits), number(figure.max, digits)];
  return middle(figure, digits) + (min === max ? "" : ` (${min}–${max})`);
}

const COLUMNS = [
  ["CPU µs a call", (row) => ranged(row.cpuMicros, 0)],
  ["× bare", (row) => ranged(row.cpuRatio, 2)],
  ["Calls a second", (row) => ranged(row.callsASecond, 0)],
  ["× bare", (row) => middle(row.throughputRatio, 2)],
  ["Core busy %", (row) => middle(row.busyPercent, 0)],
  ["Added ms", (row) => ranged(row.addedMs, 2)],
  ["× bare", (row) => middle(row.addedRatio, 1)],
];

export const line = (cells) => `| ${cells.join(" | ")} |`;

export function toMarkdown({ machine, pinned, rounds, seconds, targets, workloads, notes, problems }) {
  const rows = Object.values(workloads).flatMap(({ title, figures }) =>
    Object.entries(figures).map(([name, row], index) =>
      line([index === 0 ? title : "", targets[name].title, ...COLUMNS.map(([, show]) => show(row))]),
    ),
  );
  const versions = Object.values(targets).flatMap(({ title, version }) =>
    version ? `${title} ${version}` : [],
  );
  const checked =
    `Every reply was right. Tollway's ledger verifies, and has exactly the ` +
    `${number(targets.tollway.calls, 0)} calls that reached the provider through it.`;
  return [
    line(["Workload", "Through", ...COLUMNS.map(([title]) => title)]),
    line(["---", "---", ...COLUMNS.map(() => "--:")]),
    ...rows,
    "",
    `- Median (lowest–highest) of ${rounds} × ${seconds} s rounds, ${pinned ? "pinned" : "not pinned"} to cores.`,
    `- ${machine.cpu}, ${machine.cores} cores, ${machine.memoryGb} GB; ${machine.system}; ` +
      `${[`Node ${machine.node}`, ...versions].join("; ")}.`,
    `- An fsync took ${number(machine.fsyncMs, 2)} ms. The load average at the start was ${number(machine.loadAverage, 2)}.`,
    ...notes.map((note) => `- ${note}`),
    ...(problems.length > 0 ? problems.map((problem) => `- FAILED: ${problem}`) : [`- ${checked}`]),
  ].join("\n");
}
