// `npm run bench`. The method is in docs/performance.md.
import { Fleet } from "./fleet.js";
import { judge } from "./goals.js";
import { describeMachine, pinCores } from "./machine.js";
import { HELP, readOptions } from "./options.js";
import { runCommand, scratchFolder } from "./processes.js";
import { toMarkdown } from "./report.js";
import { workloads } from "./workloads.js";

async function bench(options) {
  const { rounds, seconds, entries, profile, proxies, only } = options;
  const folder = scratchFolder();
  const machine = describeMachine(folder);
  const cores = pinCores();
  const fleet = await Fleet.start({ folder, cores, proxies, options });

  const measured = {};
  for (const [name, workload] of Object.entries(workloads)) {
    if (only && !only.includes(name)) continue;
    console.error(`At ${Math.round(process.uptime())} s: ${name}`);
    measured[name] = await workload.run(fleet);
  }
  console.error(`At ${Math.round(process.uptime())} s: checking the ledgers`);
  await fleet.retireShared();

  const result = {
    machine,
    pinned: cores !== undefined,
    rounds,
    seconds,
    entries,
    targets: fleet.summaries,
    workloads: measured,
    notes: [
      ...fleet.notes,
      machine.diskIsMemory &&
        "The checkout is on a file system in memory, so Tollway paid nothing for durability.",
      profile && `Tollway was slowed by the profiler. Its profiles are in ${profile}.`,
    ].filter(Boolean),
    problems: fleet.problems,
  };
  return { ...result, goals: judge(result) };
}

await runCommand(async () => {
  const options = readOptions();
  if (options.help) return console.log(HELP);
  const result = await bench(options);
  if (options.json) console.error(toMarkdown(result));
  console.log(options.json ? JSON.stringify(result, null, 2) : toMarkdown(result));
  if (result.problems.length > 0) process.exitCode = 1;
});
