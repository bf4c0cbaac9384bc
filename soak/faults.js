// What is done to the nodes, the database and the links between them. Each resolves once it has struck and is over.
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "./common.js";

const BRIEF_FREEZE_MS = 500;

/** Gives the node a stream and a run that last until `provider.resume()`, and returns the name of its lease. */
export async function occupy({ cluster, load }, node) {
  return until(`${node.name} to have a stream and a run`, async () => {
    // Any node may take a run, though the one that was asked usually does.
    const run = (await load.stall(node, "chat to patient")) && (await load.stall(node, "run"));
    const [lease] = await cluster.query(
      "SELECT node FROM tollway_leases JOIN tollway_runs USING (node) WHERE pid = $1 AND id = $2",
      node.pid,
      run ?? "",
    );
    if (!lease) cluster.provider.resume();
    return lease?.node;
  });
}

/** Strikes a busy node, and waits until its holds have entries and its runs go on elsewhere. */
async function takeOver(trial, node, strike) {
  const { cluster, takeovers } = trial;
  const lease = await occupy(trial, node);
  const runs = await cluster.query("SELECT credential FROM tollway_runs WHERE node = $1", lease);
  await strike();
  const struckAt = performance.now();
  cluster.provider.resume();
  const untilNone = async (what, sql, ...values) => {
    await until(
      `the takeover of ${what}`,
      async () => (await cluster.query(sql, ...values)).length === 0,
      100,
    );
    takeovers[what].push(performance.now() - struckAt);
  };
  await Promise.all([
    untilNone("holds", "SELECT 1 FROM tollway_holds WHERE node = $1", lease),
    untilNone(
      "runs",
      "SELECT 1 FROM tollway_runs WHERE node = $1 OR (status = 'queued' AND credential = ANY($2))",
      lease,
      runs.map(({ credential }) => credential),
    ),
  ]);
}

/** The stream and the run are in flight throughout, and their replies come while the database is away. */
const restartPostgres = (mode) => async (trial, node) => {
  const { postgres, provider } = trial.cluster;
  await occupy(trial, node);
  await postgres.stop(mode);
  provider.resume();
  await postgres.start();
};

/** Some strikes come close together, so that they also meet a commit that is being tried again. */
const cut = (how) => async (trial, node) => {
  for (let strike = 0; strike < trial.cuts; strike++) {
    await node.link[how]();
    await sleep(trial.random.oneOf([0, 50, 100]));
  }
  return trial.cuts;
};

/** What the provider is stalling goes on once the node has begun to drain. */
export async function restart({ provider }, node) {
  const ended = node.end("SIGTERM");
  await until(`${node.name} to drain`, () => node.isDraining, 10);
  provider.resume();
  const code = await ended;
  if (code !== 0) throw new Error(`${node.name} exited with ${code} after SIGTERM.`);
  await node.start();
}

/** One that strikes more than once resolves with how often. */
export const FAULTS = {
  "node: killed": async (trial, node) => {
    await takeOver(trial, node, () => node.end("SIGKILL"));
    await node.start();
  },
  "postgres: fast restart": restartPostgres("fast"),
  "postgres: crash": restartPostgres("immediate"),
  "node: frozen past its lease": async (trial, node) => {
    await takeOver(trial, node, () => node.signal("SIGSTOP"));
    node.signal("SIGCONT");
  },
  "link: black hole past the lease": async (trial, node) => {
    await takeOver(trial, node, () => node.link.partition());
    node.link.heal();
  },
  "node: frozen briefly": async (trial, node) => {
    await occupy(trial, node);
    node.signal("SIGSTOP");
    trial.cluster.provider.resume();
    await sleep(BRIEF_FREEZE_MS);
    node.signal("SIGCONT");
  },
  "link: cut before a commit": cut("cutBeforeCommit"),
  "link: cut after a commit": cut("cutAfterCommit"),
  "link: cut, and the commit lands late": cut("cutAndCommitLate"),
};

/** These wait out a timeout that the config cannot shorten, or cost a node's start to show little more. */
export const SLOW_FAULTS = {
  "node: restarted": async (trial, node) => {
    await occupy(trial, node);
    await restart(trial.cluster, node);
  },
  // The others can see that a killed process on their own machine is gone. Of this one they learn only by its lease.
  "node: its machine lost": async (trial, node) => {
    await takeOver(trial, node, () => node.signal("SIGSTOP"));
    await node.end("SIGKILL");
    await node.start();
  },
  "link: a commit swallowed": async (_trial, node) => {
    await node.link.swallowCommit();
    await until(`${node.name} to notice`, async () => !(await node.isReady()));
  },
};
