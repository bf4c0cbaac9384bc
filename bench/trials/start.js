// From the spawn to a 200 from /readyz, on a database that exists, beside a Node that starts and does nothing.
import { spawnSync } from "node:child_process";
import { setTimeout as sleep } from "node:timers/promises";
import { residentKb } from "../cpu.js";
import { cleanEnv, onCore } from "../processes.js";

const IDLE_MS = 1000;

function startNode(core) {
  const [program, ...args] = onCore(core, [process.execPath, "-e", "0"]);
  const start = performance.now();
  spawnSync(program, args, { env: cleanEnv(), stdio: "ignore" });
  return { startMs: performance.now() - start };
}

async function restart(target) {
  const start = performance.now();
  const server = await target.startAgain({ pollMs: 1 });
  try {
    const response = await fetch(`${server.url}/readyz`);
    const startMs = performance.now() - start;
    if (!response.ok) throw new Error(`It listens, but is not ready: ${await response.text()}`);
    await sleep(IDLE_MS);
    return { startMs, idleMb: residentKb(server.pid) / 1024 };
  } finally {
    await server.stop();
  }
}

export const start = {
  title: "Start",
  columns: [
    ["Start, ms", (own) => own.startMs, 0],
    ["× node", (own, round) => own.startMs / round.node.startMs, 1],
    ["Idle, resident MB", (own) => own.idleMb, 0],
  ],
  async run(fleet) {
    const target = fleet.chosen(["tollway"]).length > 0 && (await fleet.launch("tollway"));
    if (!target) return { lanes: {}, rounds: [] };
    await target.stop();
    const rounds = [];
    while (rounds.length < fleet.options.rounds) {
      const tollway = await fleet.attempt(target, start.title, () => restart(target));
      rounds.push({ tollway, node: startNode(fleet.cores?.proxy) });
    }
    return { lanes: { tollway: target.title, node: "`node -e 0`" }, rounds };
  },
};
