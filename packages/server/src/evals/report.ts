// The report, and its words for a person.
import { counted, oneLine, table } from "../cli/print.ts";
import type { Attempt } from "./attempt.ts";
import { type Comparison, fraction } from "./baseline.ts";
import { groupBy, type ModelScore, type Score } from "./scores.ts";

export interface Report {
  verdict: "passed" | "regressed" | "unscored";
  startedAt: string;
  /** All that was charged, with broken attempts, set-ups and checks. */
  charge: string;
  notRun: number;
  models: ModelScore[];
  comparisons: Comparison[];
  regressions: string[];
  attempts: Attempt[];
}

const BAR_WIDTH = 24;

export function progressBar(done: Attempt[], total: number, spent: string): string {
  const filled = Math.floor((done.length / total) * BAR_WIDTH);
  const passed = done.filter(({ outcome }) => outcome === "passed").length;
  return `${"█".repeat(filled).padEnd(BAR_WIDTH, "░")} ${done.length}/${total}, ${passed} passed, $${spent}`;
}

const rateOf = ({ passed, scored }: Score) => (scored ? `${Math.floor((100 * passed) / scored)}%` : "-");

const costsOf = (costs: Score["perSolved"]) =>
  costs
    ? [costs.steps.toFixed(1), `${(costs.timeMs / 1000).toFixed(1)}s`, `$${costs.charge}`]
    : ["-", "-", "-"];

function describeModel(score: ModelScore, comparison: Comparison | undefined): string {
  const row = (name: string, each: Score, before: Comparison["now"] | undefined) => [
    name,
    fraction(each),
    rateOf(each),
    ...costsOf(each.perSolved),
    before && fraction(before),
  ];
  const earlier = new Map(comparison?.cases.map((each) => [each.case, each.before]));
  const rows = score.cases.map((each) => row(each.case, each, earlier.get(each.case)));
  const heading = [score.model, "passed", "rate", "steps", "time", "charge", comparison ? "baseline" : ""];
  const scores = table(heading, [...rows, row("all cases", score, comparison?.before)]);
  if (!comparison) return scores;

  const { against, before, notCompared } = comparison;
  const [steps, time, charge] = costsOf(before.perSolved);
  const notes = [
    before.perSolved &&
      `In the baseline, ${against} took ${steps} steps, ${time} and ${charge} per solved case.`,
    notCompared.length > 0 && `Not compared, since only one side has them: ${notCompared.join(", ")}.`,
  ];
  return [scores, ...notes.flatMap((note) => (note ? oneLine(note, 1000) : []))].join("\n");
}

/** Attempts that went wrong in the same way are shown once. */
function describeFaults(title: string, attempts: Attempt[]): string {
  const alike = groupBy(attempts, (each) =>
    [
      `  ${oneLine(`${each.model}, ${each.case}`, 400)}`,
      ...each.reasons.map((why) => oneLine(why, 600)),
    ].join("\n    "),
  );
  const lines = alike.map(([words, { length }]) =>
    length > 1 ? words.replace("\n", ` (${length} times)\n`) : words,
  );
  return lines.length > 0 ? [title, ...lines].join("\n") : "";
}

export function describeReport(report: Report): string {
  const { models, comparisons, attempts, regressions, notRun, verdict } = report;
  const having = (outcome: Attempt["outcome"]) => attempts.filter((each) => each.outcome === outcome);
  const unscored = `Not scored: ${counted(having("broken").length, "attempt")} broke, and ${notRun} did not run.`;
  return [
    ...models.map((score) =>
      describeModel(
        score,
        comparisons.find(({ model }) => model === score.model),
      ),
    ),
    "Steps, time and charge are per solved case, and include those of the failed attempts.\n" +
      `The whole eval was charged $${report.charge}.`,
    describeFaults("Failed:", having("failed")),
    describeFaults("Broken, and not counted for or against the model:", having("broken")),
    regressions.map((each) => `Regression: ${oneLine(each, 1000)}`).join("\n"),
    verdict === "unscored" ? unscored : "",
    verdict === "passed" && comparisons.length > 0 ? "No regression." : "",
  ]
    .filter(Boolean)
    .join("\n\n");
}
