// Mixed calls while one thing after another breaks. Then the books must balance.
import { setTimeout as sleep } from "node:timers/promises";
import { describe, gatherRecords, idlenessIn, problemsIn } from "../audit.js";
import { MIX } from "../calls.js";
import { withCluster } from "../cluster.js";
import { Counts, seeded, until } from "../common.js";
import { TIGHT } from "../customers.js";
import { FAULTS, SLOW_FAULTS } from "../faults.js";
import { FATES, startLoad } from "../load.js";

const MAX_TAKEOVER_MS = 35_000;

const LONG = { calls: 100_000, rate: 400, clients: 128, providerWait: "3s", cuts: 20, calmMs: 3000 };
const SHORT = { calls: 500, rate: 50, clients: 24, providerWait: "1s", cuts: 3, calmMs: 100, lease: "2s" };

/** What the load must have brought about, for the trial to mean anything. */
const EXPECTED = [
  ...Object.keys(MIX).map((kind) => `served: ${kind}`),
  ...Object.keys(TIGHT).map((kind) => `limit: ${kind}`),
  ...Object.keys(FATES).flatMap((fate) => (fate === "served" ? [] : `provider: ${fate}`)),
  "client: leaves early",
  "client: leaves midway",
];

export function faults({ seed, short, say, ...options }) {
  const form = { ...(short ? SHORT : LONG), ...options };
  return withCluster({ seed, short, ...form }, async (cluster) => {
    const load = await startLoad(cluster, { seed, ...form, isRough: true });
    const random = seeded(seed, "faults");
    const trial = { cluster, load, random, cuts: form.cuts, takeovers: { holds: [], runs: [] } };
    const schedule = Object.entries(short ? FAULTS : { ...FAULTS, ...SLOW_FAULTS });
    const struck = new Counts();
    const first = random.below(cluster.nodes.length);

    // Each once, and then whichever the seed picks until the calls have been made.
    for (let turn = 0; turn < schedule.length || (!short && load.calls.length < form.calls); turn++) {
      const [name, strike] = schedule[turn] ?? random.oneOf(schedule);
      const node = cluster.nodes[(first + turn) % cluster.nodes.length];
      await sleep(form.calmMs);
      say(`after ${load.calls.length} calls, ${name} (${node.name})`);
      struck.add(name, await strike(trial, node));
      await cluster.untilReady();
    }
    const missing = () =>
      EXPECTED.filter((name) => !load.covered.has(name) && !cluster.provider.struck.has(name));
    // If this gives up, what is missing is reported below.
    await until("the rest", () => load.calls.length >= form.calls && missing().length === 0).catch(() => {});
    await load.stop();

    say("checking the books");
    const records = await gatherRecords(cluster, load);
    const problems = [...problemsIn(records), ...missing().map((name) => `This never happened: ${name}.`)];
    const [holdsMs, runsMs] = Object.values(trial.takeovers).map((times) => Math.max(...times));
    if (!short && Math.max(holdsMs, runsMs) >= MAX_TAKEOVER_MS)
      problems.push("A takeover took 35 s or more.");
    if (!short) problems.push(...idlenessIn(records));
    if (load.calls.length < form.calls) problems.push(`Only ${load.calls.length} calls were made.`);

    const covered = (prefix) => [...load.covered].filter(([name]) => name.startsWith(prefix));
    const figures = {
      ...describe(records, cluster),
      faults: String(new Counts([...struck, ...cluster.provider.struck, ...covered("client")])),
      refusals: String(new Counts(covered("limit"))),
      "longest takeover": `holds ${(holdsMs / 1000).toFixed(1)} s, runs ${(runsMs / 1000).toFixed(1)} s`,
    };
    return { figures, problems };
  });
}
