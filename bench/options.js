import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { workloads } from "./workloads.js";

const NAMES = Object.keys(workloads);

export const HELP = `Usage: npm run bench -- [options]

  --rounds N       rounds for each proxy and workload (5)
  --seconds N      the length of a round (1)
  --only WORKLOAD  one of ${NAMES.join(", ")}; may be repeated
  --json           print JSON, with every round, instead of Markdown
  --profile DIR    write a CPU profile of Tollway there`;

export function readOptions() {
  const { values } = parseArgs({
    options: {
      rounds: { type: "string", default: "5" },
      seconds: { type: "string", default: "1" },
      only: { type: "string", multiple: true, default: NAMES },
      json: { type: "boolean" },
      profile: { type: "string" },
      help: { type: "boolean", short: "h" },
    },
  });
  const rounds = Number(values.rounds);
  const seconds = Number(values.seconds);
  if (!Number.isInteger(rounds) || rounds < 1) throw new Error("--rounds takes a whole number from 1.");
  // CPU time comes in steps of 10 ms, which a shorter round could not resolve.
  if (!Number.isFinite(seconds) || seconds < 0.5) throw new Error("--seconds takes a number from 0.5.");
  const unknown = values.only.find((name) => !NAMES.includes(name));
  if (unknown !== undefined)
    throw new Error(`There is no workload "${unknown}". There are: ${NAMES.join(", ")}.`);
  // npm runs scripts in the project's root, and says in INIT_CWD where the person was.
  const profile = values.profile && resolve(process.env.INIT_CWD ?? "", values.profile);
  return { ...values, rounds, seconds, profile };
}
