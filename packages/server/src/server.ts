// Wires the rooms together, listens, and takes it all down again in the right order.
import { setTimeout as sleep } from "node:timers/promises";
import { getTenant, readLimits } from "@tollway/accounts";
import type { Log } from "@tollway/base";
import { Gateway, reportPrices, reseal } from "@tollway/gateway";
import { type Entry, Ledger, showEntry, startExporter } from "@tollway/ledger";
import { Scheduler, startPruning } from "@tollway/runs";
import type { ToolSource } from "@tollway/tools";
import { pino } from "pino";
import { adminKeyFile, findOrMakeAdminKeys } from "./config/admin-key.ts";
import { findOrMakeKeys } from "./config/kept-keys.ts";
import type { Config } from "./config/load.ts";
import { Front } from "./http/front.ts";
import { Metrics } from "./metrics.ts";
import { openRecords, type Rooms } from "./rooms.ts";
import { hostOfRuns } from "./run-host.ts";
import { prepareTools } from "./tools/room.ts";
import { topologyRoute } from "./topology/route.ts";
import { version } from "./version.ts";

/** For the error replies of aborted calls to leave. */
const LAST_WORDS_MS = 1000;

export interface Server {
  url: string;
  log: Log;
  /** Lets calls finish for up to `limits.shutdownWait`, or until `hurry`. False if an entry could not be written. */
  stop(hurry?: Promise<unknown>): Promise<boolean>;
}

export async function startServer(config: Config, builtInTools: ToolSource[] = []): Promise<Server> {
  const log = pino(
    {
      level: config.logLevel,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
    },
    process.stdout,
  );
  const tools = await prepareTools(config, builtInTools);
  const unpriced = (await reportPrices(config)).warnings.map(config.describe);
  for (const warning of [...config.warnings, ...unpriced]) log.warn({}, warning);

  const adminKeys = findOrMakeAdminKeys(config);
  findOrMakeKeys(config, "secret");
  const metrics = new Metrics();
  let url = "";
  const records = await openRecords(config, () => url);
  const { database, recorder } = records;
  const exporter = await startExporter(config, {
    database,
    log,
    billingIdOf: async (id) => (await getTenant(database, id)).settings.billingId ?? id,
  });
  const ledger = await Ledger.start({
    database,
    recorder,
    readFunds: (reader, tenant) => readLimits(reader, config.plans, tenant),
    log,
    holdWaitMs: config.limits.holdWait,
    leaseMs: config.limits.lease,
    onEntry(entry: Entry) {
      metrics.countEntry(entry);
      exporter.wake();
      if (config.logLevel === "debug") log.debug({ entry: showEntry(entry) }, "Settled a call");
    },
  });
  metrics.gauge("open_calls", "Calls that hold money now", () => ledger.openCalls);
  metrics.gauge("ledger_available", "1 while the ledger takes writes", () => Number(ledger.isAvailable));
  for (const { tenant, name } of await reseal(database, records.ownModels.secrets)) {
    log.error(
      { tenant, provider: name },
      "No secret in the config decrypts this tenant's provider, so its calls are refused",
    );
  }
  await records.productTokens.reseal();
  const gateway = await Gateway.open(config, {
    own: records.ownModels,
    ledger,
    database,
    log,
    maxRequestBytes: config.limits.requestBytes,
  });

  const rooms: Rooms = {
    ...records,
    ledger,
    gateway,
    mcp: tools.endpoint,
    catalog: tools.catalog,
    toolSources: tools.sources,
    adminRoutes: [...records.adminRoutes, topologyRoute(config, records, tools.catalog)],
    metrics,
    log,
    adminKeys,
    readKeys: config.readKey ?? [],
  };
  const front = new Front(rooms);
  const scheduler = new Scheduler(records.runs, records.memories, hostOfRuns(rooms));
  const stopPruning = startPruning(records.runs, records.memories, log);
  metrics.gauge("active_runs", "Hosted runs that this node is working on", () => scheduler.activeRuns);

  async function stop(hurry: Promise<unknown> = new Promise(() => {})): Promise<boolean> {
    const drained = Promise.all([front.drain(), scheduler.leave(config.limits.shutdownWait / 2)]);
    tools.drain();
    // A call whose client has left may still be open, reading on to its usage.
    const idle = drained.then(() => ledger.whenIdle());
    await Promise.race([idle, hurry, after(config.limits.shutdownWait)]);
    scheduler.suspend();
    gateway.quiesce();
    const isWhole = await ledger.stop();
    await tools.close();
    await Promise.race([drained, after(LAST_WORDS_MS)]);
    front.dropConnections();
    await scheduler.close();
    await stopPruning();
    await gateway.close();
    await exporter.stop();
    await database.close();
    return isWhole;
  }

  try {
    url = await front.listen(config.listen);
    await tools.open({ ...records, ledger, log, metrics });
  } catch (error) {
    await stop();
    throw error;
  }
  scheduler.start();
  announce(log, config, url);
  return {
    url,
    log,
    async stop(hurry) {
      log.info({ openCalls: ledger.openCalls }, "Draining");
      front.leave();
      await Promise.race([after(config.limits.shutdownDelay), hurry ?? new Promise(() => {})]);
      const isWhole = await stop(hurry);
      log.info({}, "Stopped");
      return isWhole;
    },
  };
}

const after = (ms: number) => sleep(ms, undefined, { ref: false });

function announce(log: Log, config: Config, url: string): void {
  const testProviders = Object.keys(config.providers).filter(
    (name) => config.providers[name]?.type === "test",
  );
  for (const provider of testProviders)
    log.info({ provider }, "This is the test provider: its replies are scripted");
  log.info(
    { url, version, adminKeyFile: config.adminKey ? undefined : adminKeyFile(config) },
    `Listening at ${url}`,
  );
}
