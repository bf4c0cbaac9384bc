// A long spell of mixed load, with ever-new users, JWTs, passes and tags. No node may grow.
import { setTimeout as sleep } from "node:timers/promises";
import { describe, gatherRecords, idlenessIn, problemsIn } from "../audit.js";
import { withCluster } from "../cluster.js";
import { startLoad } from "../load.js";

const SAMPLES = 60;
const FLAGS = ["--expose-gc", `--import=${new URL("../probe.js", import.meta.url).href}`];

const medianOf = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const highestOf = (values) => Math.max(...values);

/** How far the median of the last third may be above the middle third. The first third is warm-up. */
const ALLOWED = {
  heap: { growth: 2, unit: " MB", above: medianOf },
  rss: { growth: 16, unit: " MB", above: medianOf },
  // These rise and fall with the calls in flight.
  descriptors: { growth: 10, unit: "", above: highestOf },
  handles: { growth: 10, unit: "", above: highestOf },
};

function thirdsOf(values) {
  const size = Math.floor(values.length / 3);
  return [0, 1, 2].map((third) => values.slice(third * size, (third + 1) * size));
}

export function memory({ seed, say, minutes = 20, rate = 300 }) {
  return withCluster({ seed, providerWait: "3s", flags: FLAGS }, async (cluster) => {
    const load = await startLoad(cluster, { seed, rate, clients: 96, isRough: true, hasNewcomers: true });
    for (let sample = 1; sample <= SAMPLES; sample++) {
      await sleep((minutes * 60_000) / SAMPLES);
      if (sample % 6 === 0) {
        const heaps = cluster.nodes.map(({ samples }) => samples.at(-1)?.heap.toFixed(1));
        say(`after ${load.calls.length} calls, the heaps are ${heaps.join(", ")} MB`);
      }
      for (const node of cluster.nodes) node.signal("SIGUSR2");
    }
    await load.stop();

    const records = await gatherRecords(cluster, load);
    const [figures, problems] = [
      describe(records, cluster),
      [...problemsIn(records), ...idlenessIn(records)],
    ];
    for (const [measure, { growth, unit, above }] of Object.entries(ALLOWED)) {
      for (const { name, samples } of cluster.nodes) {
        const thirds = thirdsOf(samples.map((sample) => sample[measure]));
        const medians = thirds.map(medianOf);
        figures[`${measure} of ${name}`] =
          medians.map((median) => Number(median.toFixed(1))).join(" → ") + unit;
        if (medians[2] - above(thirds[1]) > growth)
          problems.push(`The ${measure} of ${name} grew by over ${growth}${unit}.`);
      }
    }
    return { figures, problems };
  });
}
