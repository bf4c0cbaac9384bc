// `npm run bench:tools`. The method is in docs/performance.md.
import { join } from "node:path";
import { runRound } from "./load.js";
import { describeMachine, pinCores } from "./machine.js";
import { freePort, ROOT, scratchFolder, startServer } from "./processes.js";
import { ledgerProblems } from "./proxies/tollway.js";
import { line, ranged } from "./tables.js";
import { spread } from "./statistics.js";
import { serveTools } from "./tool-server.js";

const [ROUNDS, SECONDS, WARM_UP_SECONDS, CONNECTIONS] = [7, 2, 6, 64];
const MAX_RATIO = 1.5;
const CHARGE = "0.001";

function callIn(version, _meta) {
  const params = { name: "greet_0", arguments: { name: "world" }, _meta };
  return {
    path: "/mcp",
    request: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "tools/call", params }),
    headers: {
      accept: "application/json, text/event-stream",
      "mcp-protocol-version": version,
      ...(_meta && { "mcp-method": "tools/call", "mcp-name": params.name }),
    },
    isRight: (body) => body.includes('"content":[{"type":"text","text":"Hello, world"}]'),
  };
}

const calls = {
  "2026-07-28": callIn("2026-07-28", {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
  }),
  "2025-11-25": callIn("2025-11-25"),
};

const moduleOf = (count) => `export default Array.from({ length: ${count} }, (_, at) => ({
  name: "greet_" + at,
  description: "Greets someone.",
  effect: "read",
  input: { type: "object", properties: { name: { type: "string" } }, required: ["name"] },
  run: ({ name }) => "Hello, " + name,
}));`;

async function startTollway(count, scratch, core) {
  const config = {
    tools: { app: { module: "tools.mjs", overrides: { greet_0: { charge: CHARGE } } } },
    plans: { default: { tools: ["greet_*"], budgets: [{ limit: 1_000_000, period: "month" }] } },
  };
  const server = await serveTools(config, {
    folder: join(scratch, String(count)),
    module: moduleOf(count),
    core,
  });
  const callIds = [];
  return {
    ...server,
    title: `Tollway, ${count.toLocaleString("en-US")} tools`,
    onReply: (_headers, body) => callIds.push(/"tollway\/callId":"(\w+)"/.exec(body)[1]),
    check: () => ledgerProblems(server.admin, callIds, callIds.length, CHARGE),
  };
}

async function startBare(folder, core) {
  const port = await freePort();
  const command = [process.execPath, join(ROOT, "bench/bare-mcp-server.js"), String(port)];
  return { ...(await startServer(command, { port, folder, core })), title: "bare SDK server" };
}

/** Each target's figure in each round. A round starts with another target each time. */
async function measure(targets, call) {
  const turn = (target, seconds) => runRound(target, { call, connections: CONNECTIONS }, seconds);
  for (const target of targets) await turn(target, WARM_UP_SECONDS);
  const figures = new Map(targets.map((target) => [target, []]));
  for (let round = 0; round < ROUNDS; round++) {
    const first = round % targets.length;
    for (const target of [...targets.slice(first), ...targets.slice(0, first)]) {
      figures.get(target).push(await turn(target, SECONDS));
    }
  }
  return figures;
}

const folder = scratchFolder();
const { cpu, cores, node, loadAverage } = describeMachine(folder);
const core = pinCores()?.proxy;
const bare = await startBare(folder, core);
const targets = [bare, await startTollway(5, folder, core), await startTollway(1200, folder, core)];
const problems = [];

console.log(line(["Revision", "Server", "CPU µs a call", "× bare", "Calls a second"]));
console.log(line(["---", "---", "--:", "--:", "--:"]));
for (const [revision, call] of Object.entries(calls)) {
  const figures = await measure(targets, call);
  for (const [target, rounds] of figures) {
    const ratio = spread(rounds.map(({ cpuMicros }, at) => cpuMicros / figures.get(bare)[at].cpuMicros));
    const column = (name) => ranged(spread(rounds.map((round) => round[name])), 0);
    console.log(
      line([revision, target.title, column("cpuMicros"), ranged(ratio, 2), column("callsASecond")]),
    );
    if (ratio.median > MAX_RATIO) problems.push(`${target.title} is over ${MAX_RATIO}× on ${revision}.`);
  }
}
for (const target of targets) {
  problems.push(...((await target.check?.()) ?? []));
  await target.stop();
}
console.log(`\n${cpu}, ${cores} cores; Node ${node}; load average ${loadAverage.toFixed(2)} at the start.`);
for (const problem of problems) console.log(`FAILED: ${problem}`);
if (problems.length > 0) process.exitCode = 1;
