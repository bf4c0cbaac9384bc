import { Courier } from "./courier.ts";
import type { Destination } from "./destination.ts";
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

  function wake(): void {
    for (const courier of couriers) courier.wake();
  }
  const timer = setInterval(wake, POLL_MS).unref();
  wake();

  return {
    wake,
    async stop() {
      clearInterval(timer);
      await Promise.all(couriers.map((courier) => courier.stop()));
    },
  };
}
