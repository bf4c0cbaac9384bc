import {
  integer,
  name,
  pageLimit,
  quote,
  type Route,
  route,
  time,
  TollwayError,
  toPage,
} from "@tollway/base";
import type { Database, Value } from "@tollway/store";
import { z } from "zod";
import { type EntryRow, findEntries, showEntry, toEntry } from "./entries.ts";
import type { Recorder } from "./news.ts";
import { refund, refundBody } from "./refunds.ts";
import { verifyLedger } from "./verify.ts";

const ledgerQuery = z.strictObject({
  tenant: name.optional(),
  user: name.optional(),
  kind: z.enum(["model", "tool", "refund"]).optional(),
  from: time.transform(Date.parse).optional(),
  to: time.transform(Date.parse).optional(),
  after: integer(0, Number.MAX_SAFE_INTEGER).default(0),
  limit: pageLimit,
});

/** In the order of settlement, so that a reader who follows `next` misses no call of a tenant, however long it ran. */
async function listEntries(database: Database, query: z.output<typeof ledgerQuery>) {
  const filters = Object.entries<Value | undefined>({
    "seq > ?": query.after,
    "tenant = ?": query.tenant,
    "user_id = ?": query.user,
    "kind = ?": query.kind,
    "started_at >= ?": query.from,
    "started_at < ?": query.to,
  }).filter((filter): filter is [string, Value] => filter[1] !== undefined);
  const rows = await database.all<EntryRow>(
    `SELECT * FROM tollway_entries WHERE ${filters.map(([sql]) => sql).join(" AND ")} ORDER BY seq LIMIT ?`,
    [...filters.map(([, value]) => value), query.limit + 1],
  );
  return toPage(
    rows,
    query.limit,
    (row) => String(row.seq),
    (row) => showEntry(toEntry(row)),
  );
}

export function ledgerRoutes(database: Database, recorder: Recorder | undefined): Route[] {
  return [
    route({
      method: "get",
      path: "/ledger",
      query: ledgerQuery,
      handle: ({ query }) => listEntries(database, query),
    }),
    route({ method: "get", path: "/ledger/verify", handle: () => verifyLedger(database) }),
    route({
      method: "get",
      path: "/ledger/:id",
      params: z.strictObject({ id: name }),
      async handle({ params }) {
        const [entry] = await findEntries(database, [params.id]);
        if (entry) return showEntry(entry);
        throw new TollwayError(
          "not_found",
          `There is no entry ${quote(params.id)}. A call has one once it ends.`,
        );
      },
    }),
    route({
      method: "post",
      path: "/ledger/:id/refund",
      status: 201,
      params: z.strictObject({ id: name }),
      body: refundBody,
      handle: async ({ params, body }) =>
        showEntry(await refund(database, params.id, body, { nowMs: Date.now(), recorder })),
    }),
  ];
}
