// Sends trajectories. Each is whole in memory until its reader has taken it, so only so many bytes go at once.
import type { ServerResponse } from "node:http";
import { finished } from "node:stream/promises";
import { TollwayError } from "@tollway/base";
import type { Database } from "@tollway/store";
import { toAtif } from "./atif.ts";
import { allEvents, bytesOfEvents, type RunRow, showRun } from "./rows.ts";

/** One more is let in while less than this is under way, so that even the largest can be sent. */
const MAX_BYTES = { node: 128 * 2 ** 20, tenant: 32 * 2 ** 20 };
const READ_WITHIN_MS = 300_000;

export class Trajectories {
  readonly #database: Database;
  readonly #underWay = new Set<{ tenant: string; bytes: number }>();

  constructor(database: Database) {
    this.#database = database;
  }

  async send(row: RunRow, version: string, response: ServerResponse): Promise<void> {
    const sending = { tenant: row.tenant, bytes: await bytesOfEvents(this.#database, row.credential) };
    this.#refuseIfTooMany(row.tenant);
    this.#underWay.add(sending);
    try {
      const events = (await allEvents(this.#database, row.credential)).map((json) => JSON.parse(json));
      const body = JSON.stringify(toAtif(await showRun(this.#database, row), events, version));
      response.setHeader("content-type", "application/json; charset=utf-8").end(body);
      await finished(response, { signal: AbortSignal.timeout(READ_WITHIN_MS) }).catch(() =>
        response.destroy(),
      );
    } finally {
      this.#underWay.delete(sending);
    }
  }

  #refuseIfTooMany(tenant: string): void {
    const held = { node: 0, tenant: 0 };
    for (const each of this.#underWay) {
      held.node += each.bytes;
      if (each.tenant === tenant) held.tenant += each.bytes;
    }
    if (held.node < MAX_BYTES.node && held.tenant < MAX_BYTES.tenant) return;
    const message = "Too many large trajectories are being read at once. Try again when those are done.";
    throw new TollwayError("rate_limited", message, { retryAfterSeconds: 5 });
  }
}
