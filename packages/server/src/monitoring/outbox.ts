import type { Backlog } from "@tollway/ledger";
import { family, type Merges, type Sample, type Source } from "./exposition.ts";

const ANSWER_MS = 2000;

/** Every worker reads the same outbox. */
const merges: Merges = {
  tollway_outbox_read_ok: "min",
  tollway_outbox_deliveries: "max",
  tollway_outbox_lag_seconds: "max",
};

/** A database that is away leaves these figures out of a scrape, and has only one question put to it at a time. */
export function watchOutbox(readBacklogs: () => Promise<Backlog[]>): Source {
  let reading: Promise<Backlog[] | undefined> | undefined;
  async function read() {
    reading ??= readBacklogs()
      .catch(() => undefined)
      .finally(() => (reading = undefined));
    const late = new Promise<undefined>((resolve) => setTimeout(() => resolve(undefined), ANSWER_MS).unref());
    const backlogs = await Promise.race([reading, late]);
    const counts = (backlogs ?? []).flatMap(({ destination, pending, failed }): Sample[] => [
      [{ destination, status: "pending" }, pending],
      [{ destination, status: "failed" }, failed],
    ]);
    const lags = (backlogs ?? []).map(({ destination, lagMs }): Sample => [{ destination }, lagMs / 1000]);
    return (
      family("gauge", "outbox_read_ok", "1 if the outbox could be read", [[{}, backlogs ? 1 : 0]]) +
      family("gauge", "outbox_deliveries", "Undelivered billing events and webhooks", counts) +
      family("gauge", "outbox_lag_seconds", "The age of the oldest pending delivery", lags)
    );
  }
  return { read, merges };
}
