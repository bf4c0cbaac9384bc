// Times reports over a month of entries through the real server, and the calls that are made meanwhile.
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { formatAmount, parseAmount } from "../dist/base/src/index.js";
import { describeMachine } from "./machine.js";
import { MODEL, PATH, wholeCall } from "./messages.js";
import { freePort, ROOT, scratchFolder, startServer } from "./processes.js";
import { CHARGE_NANOS, fill, MONTH, startOf, TENANTS } from "./reports-fill.js";
import { median, spread } from "./statistics.js";

const ROUNDS = 9;
const CALLING_MS = 3000;
const HOUR_MS = 3_600_000;

// As a period anchored at 09:41:07.123 has, and with the most that two edges can hold.
const ANCHORED = { fromMs: MONTH.fromMs + 34_867_123, toMs: MONTH.toMs - 24 * HOUR_MS + 34_867_123 };
const WORST = { fromMs: MONTH.fromMs + 1, toMs: MONTH.toMs - 1 };

async function send(url, key, method = "GET", body) {
  const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
  const response = await fetch(url, { method, headers, ...(body && { body }) });
  if (!response.ok) throw new Error(`Tollway refused ${url}: ${await response.text()}`);
  return response.json();
}

async function startTollway(folder) {
  const providerPort = await freePort();
  const provider = await startServer(
    [process.execPath, join(ROOT, "bench/provider.js"), String(providerPort)],
    {
      port: providerPort,
      folder,
    },
  );
  const port = await freePort();
  const adminKey = randomUUID();
  const config = {
    listen: `127.0.0.1:${port}`,
    database: "tollway.db",
    adminKey,
    providers: { mock: { type: "openai", url: `${provider.url}/tollway/v1`, apiKey: "key-of-the-mock" } },
    models: { [MODEL]: { provider: "mock", cost: { input: 1, output: 2 } } },
  };
  writeFileSync(join(folder, "tollway.json"), JSON.stringify(config));
  const command = [
    process.execPath,
    join(ROOT, "dist/server/src/bin.js"),
    "serve",
    "--config",
    "tollway.json",
  ];
  const server = await startServer(command, { port, folder });
  const admin = (path, ...rest) => send(`${server.url}/admin/v1${path}`, adminKey, ...rest);
  await admin("/tenants/caller", "PUT");
  const { secret } = await admin("/tenants/caller/keys", "POST");
  return {
    admin,
    call: () => send(server.url + PATH, secret, "POST", wholeCall.request),
    stop: () => server.stop().then(() => provider.stop()),
  };
}

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** A request for the report, which fails unless its rows add up to the entries in the range. */
function reportOf({ admin }, count, groupBy, { fromMs, toMs }) {
  let calls = 0n;
  for (let at = 0; at < count; at++) if (startOf(at, count) >= fromMs && startOf(at, count) < toMs) calls++;
  const [from, to] = [fromMs, toMs].map((ms) => new Date(ms).toISOString());
  return async () => {
    const { data } = await admin(`/usage?groupBy=${groupBy}&from=${from}&to=${to}&limit=1000`);
    const charge = data.reduce((sum, row) => sum + parseAmount(row.charge), 0n);
    if (charge !== calls * CHARGE_NANOS)
      throw new Error(`By ${groupBy}, ${calls} calls came to the wrong charge, ${formatAmount(charge)}.`);
  };
}

const printRow = (title, ...cells) =>
  console.log(`| ${[title, ...cells.map((cell) => cell.toFixed?.(1) ?? cell)].join(" | ")} |`);

async function timeReport(title, report, rounds) {
  const times = [];
  for (let round = 0; round < rounds; round++) times.push(await timed(report));
  const { median: middle, max } = spread(times);
  printRow(title, middle, max);
}

/** Calls one after another, for as long as `meanwhile` is repeated. */
async function timeCalls(title, { call }, meanwhile) {
  const times = [];
  const state = { isOver: false };
  const calling = (async () => {
    while (!state.isOver) times.push(await timed(call));
  })();
  for (const end = performance.now() + CALLING_MS; performance.now() < end;) await meanwhile();
  state.isOver = true;
  await calling;
  times.sort((a, b) => a - b);
  printRow(title, String(times.length), median(times), times[Math.floor(times.length * 0.99)], times.at(-1));
}

try {
  const { values } = parseArgs({ options: { entries: { type: "string", default: "1000000" } } });
  const count = Number(values.entries);
  if (!Number.isInteger(count) || count < 1) throw new Error("--entries takes a whole number from 1.");
  const folder = scratchFolder();
  console.error(`Writing ${count} entries of ${TENANTS} tenants.`);
  await fill(join(folder, "tollway.db"), count);
  const { cpu, cores, node, loadAverage } = describeMachine(folder);
  console.log(`${count} entries on SQLite. ${cpu}, ${cores} cores, Node ${node}, load ${loadAverage}.\n`);

  const tollway = await startTollway(folder);
  const anchored = reportOf(tollway, count, "tenant", ANCHORED);
  const byTag = reportOf(tollway, count, "tag:feature", ANCHORED);
  console.log("| report | median ms | slowest ms |\n|---|---|---|");
  await timeReport("by tenant, calendar month", reportOf(tollway, count, "tenant", MONTH), ROUNDS);
  await timeReport("by tenant, anchored month", anchored, ROUNDS);
  await timeReport("by tenant, widest edges", reportOf(tollway, count, "tenant", WORST), ROUNDS);
  await timeReport("by name, anchored month", reportOf(tollway, count, "name", ANCHORED), 1);

  for (let warming = 0; warming < 200; warming++) await tollway.call();
  console.log("\n| calls made | calls | median ms | p99 ms | slowest ms |\n|---|---|---|---|---|");
  await timeCalls("with no report", tollway, () => sleep(100));
  await timeCalls("during reports by tenant", tollway, anchored);
  const byTagMs = await timed(() => timeCalls("during a report by tag", tollway, byTag));
  console.log(`\nReports by tag ran for ${(byTagMs / 1000).toFixed(1)} s.`);
  await tollway.stop();
} catch (error) {
  console.error(error.message);
  // Servers that are still running would keep this process alive. Exiting ends them.
  process.exit(1);
}
