import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { proxies } from "./proxies/index.js";
import { outsidePeer } from "./proxies/outside.js";
import { BUDGET } from "./trials/overshoot.js";
import { workloads } from "./workloads.js";

const PROVIDER_PORT = 4199;

export const HELP = `Usage: npm run bench -- [options]

  --only NAMES    workloads, of: ${Object.keys(workloads).join(", ")}
  --target NAMES  targets, of: ${Object.keys(proxies).join(", ")}
  --rounds N      rounds for each target and workload (5)
  --seconds N     the length of a round (1)
  --warm-up N     the most seconds that a target is warmed up for (30)
  --entries N     the size of the large ledger (10000000)
  --peer NAME=URL[,key=KEY][,model=MODEL][,pid=PID][,budgetKey=KEY]
                  adds a running gateway, whose provider is http://127.0.0.1:${PROVIDER_PORT}/NAME/v1. The pid gives
                  its CPU time, and a key with an unspent budget of $${BUDGET} enters it in the overshoot trial
  --json          print JSON, with every round; the tables go to stderr
  --profile DIR   write a CPU profile of each Tollway there

NAMES are separated by commas. TOLLWAY_BENCH_CACHE is where the peers and the large ledger are kept (.tollway/bench).`;

export function numberFrom(values, option, least, { isWhole = false } = {}) {
  const value = Number(values[option]);
  if (value >= least && (isWhole ? Number.isInteger(value) : Number.isFinite(value))) return value;
  throw new Error(`--${option} takes a ${isWhole ? "whole " : ""}number from ${least}.`);
}

function namesFrom(given, kind, known) {
  const names = given?.flatMap((list) => list.split(","));
  const unknown = names?.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new Error(`There is no ${kind} "${unknown}". There are: ${known.join(", ")}.`);
  return names;
}

/** npm runs scripts in the project's root, and says in INIT_CWD where the person was. */
export const fromCaller = (path) => resolve(process.env.INIT_CWD ?? "", path);

export function readOptions() {
  const { values } = parseArgs({
    options: {
      only: { type: "string", multiple: true },
      target: { type: "string", multiple: true },
      rounds: { type: "string", default: "5" },
      seconds: { type: "string", default: "1" },
      "warm-up": { type: "string", default: "30" },
      entries: { type: "string", default: "10000000" },
      peer: { type: "string", multiple: true, default: [] },
      json: { type: "boolean" },
      profile: { type: "string" },
      help: { type: "boolean", short: "h" },
    },
  });
  const all = { ...proxies };
  for (const [name, peer] of values.peer.map(outsidePeer)) {
    if (name in all) throw new Error(`There is a target "${name}" already. Give the peer another name.`);
    all[name] = peer;
  }
  return {
    ...values,
    proxies: all,
    providerPort: values.peer.length > 0 ? PROVIDER_PORT : undefined,
    only: namesFrom(values.only, "workload", Object.keys(workloads)),
    targets: namesFrom(values.target, "target", Object.keys(all)),
    rounds: numberFrom(values, "rounds", 1, { isWhole: true }),
    // CPU time comes in steps of 10 ms, which a shorter round could not resolve.
    seconds: numberFrom(values, "seconds", 0.5),
    warmUp: numberFrom(values, "warm-up", 0),
    entries: numberFrom(values, "entries", 1000, { isWhole: true }),
    profile: values.profile && fromCaller(values.profile),
  };
}
