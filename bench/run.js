// `npm run bench`. The method is in docs/performance.md.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { runRound } from "./load.js";
import { describeMachine, pinCores } from "./machine.js";
import { HELP, readOptions } from "./options.js";
import { freePort, ROOT, scratchFolder, startServer } from "./processes.js";
import { proxies } from "./proxies/index.js";
import { summarise, toMarkdown } from "./report.js";
import { workloads } from "./workloads.js";

const WARM_UP = { calls: 20_000, maxSeconds: 10, secondsAWorkload: 2 };

async function startProvider(folder, core) {
  const port = await freePort();
  return startServer([process.execPath, join(ROOT, "bench/provider.js"), String(port)], {
    port,
    folder,
    core,
  });
}

async function startTargets(provider, scratch, settings) {
  const started = [];
  for (const [name, proxy] of Object.entries(proxies)) {
    const folder = join(scratch, name);
    mkdirSync(folder);
    const server = await proxy.start({
      providerUrl: `${provider.url}/${name}`,
      port: await freePort(),
      folder,
      ...settings,
    });
    started.push({ name, title: proxy.title, calls: 0, ...server });
  }
  return [...started, { name: "direct", title: "no proxy", calls: 0, url: `${provider.url}/direct` }];
}

/** V8 optimises code by how often it has run, so equal time would leave a slower proxy colder. */
async function warmUp(target) {
  for (let second = 0; second < WARM_UP.maxSeconds && target.calls < WARM_UP.calls; second++) {
    target.calls += (await runRound(target, workloads.load, 1)).calls;
  }
}

async function measure(targets, workload, options) {
  async function takeTurns(first, seconds) {
    const round = {};
    for (const target of [...targets.slice(first), ...targets.slice(0, first)]) {
      round[target.name] = await runRound(target, workload, seconds);
      target.calls += round[target.name].calls;
    }
    return round;
  }

  console.error(`Measuring ${workload.title}…`);
  await takeTurns(0, WARM_UP.secondsAWorkload);
  const rounds = [];
  // Each round starts with another target, so that none always has the same place.
  for (let index = 0; index < options.rounds; index++) {
    rounds.push(await takeTurns(index % targets.length, options.seconds));
  }
  const figures = Object.fromEntries(targets.map(({ name }) => [name, summarise(rounds, name, workload)]));
  return { title: workload.title, figures, rounds };
}

async function findProblems(targets, provider) {
  const reached = await (await fetch(`${provider.url}/calls`)).json();
  const problems = [];
  for (const { name, title, calls, check } of targets) {
    if (reached[name] !== calls) {
      problems.push(`${title} gave ${calls} replies, but ${reached[name] ?? 0} calls reached the provider.`);
    }
    if (check) problems.push(...(await check(reached[name] ?? 0)));
  }
  return problems;
}

async function bench(options) {
  const { rounds, seconds, profile } = options;
  if (profile) mkdirSync(profile, { recursive: true });
  const folder = scratchFolder();
  const machine = describeMachine(folder);
  const cores = pinCores();
  const provider = await startProvider(folder, cores?.load);
  const all = await startTargets(provider, folder, { core: cores?.proxy, profile });
  const targets = all.filter(({ missing }) => !missing);

  console.error("Warming up…");
  for (const target of targets) await warmUp(target);
  const results = {};
  for (const name of new Set(options.only)) results[name] = await measure(targets, workloads[name], options);
  const problems = await findProblems(targets, provider);
  for (const server of [...targets, provider]) await server.stop?.();

  return {
    machine,
    pinned: cores !== undefined,
    rounds,
    seconds,
    targets: Object.fromEntries(
      targets.map(({ name, title, version, calls }) => [name, { title, version, calls }]),
    ),
    workloads: results,
    notes: [
      ...all.map(({ missing }) => missing),
      machine.diskIsMemory &&
        "The checkout is on a file system in memory, so Tollway paid nothing for durability.",
      profile && `Tollway was slowed by the profiler. Its profile is in ${profile}.`,
    ].filter(Boolean),
    problems,
  };
}

try {
  const options = readOptions();
  if (options.help) console.log(HELP);
  else {
    const result = await bench(options);
    console.log(options.json ? JSON.stringify(result, null, 2) : toMarkdown(result));
    if (result.problems.length > 0) process.exitCode = 1;
  }
} catch (error) {
  console.error(error.message);
  // Servers that are still running would keep this process alive. Exiting ends them.
  process.exit(1);
}
