import { amount } from "@tollway/base";
import type { Command } from "commander";
import { baseUrl, commaList, parsedBy, wholeNumber } from "./options.ts";

/** 1 is kept for a regression, so that CI can tell a worse agent from an eval that could not be scored. */
const NOT_SCORED = 2;

const addToList = (typed: string, earlier: string[] = []) => [...earlier, ...commaList(typed)];

export function addEvalCommand(program: Command): void {
  program
    .command("eval")
    .description("score models on a file of cases; exit 1 on a regression, and 2 if it could not be scored")
    .argument("<file>", "the cases, as YAML or JSON")
    .option("--model <names>", "the models, with commas between (default: the file's)", addToList)
    .option("--case <names>", "only these cases; names may have *", addToList)
    .option("--repeat <n>", "attempts at each case (default: the file's, or 1)", wholeNumber(1, 1000))
    .option("--concurrency <n>", "attempts at once (default: 4, or 1 on one tenant)", wholeNumber(1, 64))
    .option("--spend <dollars>", "the most that all attempts together are charged", parsedBy(amount))
    .option("--baseline <file>", "a saved report to compare with")
    .option("--save <file>", "save the report, as a later baseline")
    .option("--min-pass <percent>", "exit 1 if a model's pass rate is lower", wholeNumber(0, 100))
    .option("--config <file>", "start a private Tollway from this config (default: the file's)")
    .option("--url <url>", "use a running Tollway instead, as one tenant", baseUrl)
    .option("--key <key>", "that tenant's key (default: $TOLLWAY_KEY)")
    .option("--json", "print the report as JSON")
    .exitOverride(({ exitCode }) => process.exit(exitCode && NOT_SCORED))
    .action(async (file, flags) => {
      const { evaluate } = await import("../evals/evaluate.ts");
      process.exitCode = { passed: 0, regressed: 1, unscored: NOT_SCORED }[await evaluate(file, flags)];
    });
}
