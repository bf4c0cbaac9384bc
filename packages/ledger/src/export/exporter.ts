import { messageOf } from "@tollway/base";
import { Courier } from "./courier.ts";
import { type Destination, HOUR_MS } from "./destination.ts";
import { prune } from "./prune.ts";
import type { ExporterOptions } from "./turn.ts";

/** Finds retries that have come due, and what other processes have queued. */
const POLL_MS = 500;

export interface Exporter {
  wake(): void;
  stop(): Promise<void>;
}

async function warnOfStrays(destinations: Destination[], { database, log }: ExporterOptions) {
  const waiting = await database.all<{ destination: string }>(
    "SELECT DISTINCT destination FROM tollway_deliveries WHERE status = 'pending'",
  );
  for (const { destination } of waiting) {
    if (destinations.some(({ id }) => id === destination)) continue;
    log.warn({ destination }, "Deliveries are waiting for a destination that is not in the config");
  }
}

export async function startCouriers(
  destinations: Destination[],
  options: ExporterOptions,
): Promise<Exporter> {
  // A database that is away is reported by the ledger.
  await warnOfStrays(destinations, options).catch(() => {});
  const couriers = destinations.map((destination) => new Courier(destination, options));
  const stopping = new AbortController();
  let pruning: Promise<void> | undefined;

  function wake(): void {
    for (const courier of couriers) courier.wake();
  }
  function startPruning(): void {
    pruning ??= prune(options.database, stopping.signal)
      .catch((error: unknown) =>
        options.log.warn({ cause: messageOf(error) }, "Old deliveries were not pruned"),
      )
      .finally(() => (pruning = undefined));
  }
  const timers = [setInterval(wake, POLL_MS).unref(), setInterval(startPruning, HOUR_MS).unref()];
  wake();
  startPruning();

  return {
    wake,
    async stop() {
      timers.forEach(clearInterval);
      stopping.abort();
      await Promise.all([pruning, ...couriers.map((courier) => courier.stop())]);
    },
  };
}
