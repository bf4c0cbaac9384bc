// Each node in turn gets SIGTERM under load, with a stream open, and is started again. No call may fail.
import { describe, gatherRecords, problemsIn } from "../audit.js";
import { MIX } from "../calls.js";
import { withCluster } from "../cluster.js";
import { until } from "../common.js";
import { occupy, restart } from "../faults.js";
import { startLoad } from "../load.js";

const LONG = { rounds: 3, rate: 400, clients: 96, callsBetween: 1000 };
// A node's first run costs more than its start.
const SHORT = { rounds: 1, rate: 25, clients: 12, callsBetween: 12, mix: { ...MIX, run: 0 } };

export function restarts({ seed, short, say, ...options }) {
  const form = { ...(short ? SHORT : LONG), ...options };
  return withCluster({ seed, short }, async (cluster) => {
    const load = await startLoad(cluster, { seed, ...form });
    const someMoreCalls = (from = load.calls.length) =>
      until("more calls", () => load.calls.length >= from + form.callsBetween);
    const turns = Array.from({ length: form.rounds }, () => cluster.nodes).flat();
    for (const node of turns) {
      await someMoreCalls();
      say(`after ${load.calls.length} calls, restarting ${node.name}`);
      await (short ? load.stall(node, "chat to patient") : occupy({ cluster, load }, node));
      await restart(cluster, node);
      await cluster.untilReady();
    }
    await someMoreCalls();
    await load.stop();

    const records = await gatherRecords(cluster, load);
    const failed = records.calls.filter(({ outcome }) => outcome !== "served");
    const spoilt = records.entries.filter(({ status }) => status !== "ok");
    return {
      figures: { restarts: turns.length, ...describe(records, cluster) },
      problems: [
        ...failed.map(
          ({ number, kind, outcome, text }) => `Call ${number} (${kind}) ended as ${outcome}: ${text}`,
        ),
        ...spoilt.map(({ tags, status }) => `Call ${tags.number} has an entry that is ${status}.`),
        ...problemsIn(records),
      ],
    };
  });
}
