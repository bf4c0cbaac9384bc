import {
  amount,
  name,
  pageLimit,
  parseAmount,
  quote,
  type Route,
  route,
  time,
  TollwayError,
  toPage,
} from "@tollway/base";
import type { Database, Reader } from "@tollway/store";
import { z } from "zod";
import { type Grant, showGrant } from "./grants.ts";

/** Each call reads its tenant's live grants. */
const MAX_LIVE_GRANTS = 1000;

const tenantParams = z.strictObject({ id: name });

const grantBody = z.strictObject({
  id: name,
  amount: amount.transform(parseAmount).refine((nanos) => nanos > 0n, "must be more than 0"),
  expiresAt: time.transform((typed) => BigInt(Date.parse(typed))).nullish(),
});

async function findGrant(reader: Reader, tenant: string, id: string): Promise<Grant | undefined> {
  return (
    await reader.all<Grant>("SELECT * FROM tollway_grants WHERE tenant = ? AND id = ?", [tenant, id])
  )[0];
}

export function grantCredit(
  database: Database,
  tenant: string,
  body: z.output<typeof grantBody>,
  nowMs: number,
) {
  const { id, amount: nanos, expiresAt = null } = body;
  return database.transaction(async (transaction) => {
    await transaction.lock([tenant]);
    const earlier = await findGrant(transaction, tenant, id);
    if (earlier?.amount === nanos && earlier.expires_at === expiresAt) return earlier;
    if (earlier)
      throw new TollwayError("conflict", `The grant ${quote(id)} exists, with another amount or expiry.`);

    if (expiresAt !== null && expiresAt <= nowMs)
      throw new TollwayError("invalid_request", "expiresAt has already passed.");
    const [live] = await transaction.all<{ count: bigint }>(
      `SELECT COUNT(*) AS count FROM tollway_grants
       WHERE tenant = ? AND spent < amount AND voided_at IS NULL AND (expires_at IS NULL OR expires_at > ?)`,
      [tenant, nowMs],
    );
    if (Number(live?.count) >= MAX_LIVE_GRANTS) {
      throw new TollwayError(
        "invalid_request",
        `A tenant can have ${MAX_LIVE_GRANTS} grants with credit left. Void some.`,
      );
    }
    await transaction.run(
      "INSERT INTO tollway_grants (tenant, id, amount, spent, created_at, expires_at) VALUES (?, ?, ?, 0, ?, ?)",
      [tenant, id, nanos, nowMs, expiresAt],
    );
    return (await findGrant(transaction, tenant, id)) as Grant;
  });
}

/** Calls that are in flight can still draw on it, as they were admitted against it. */
export function voidCredit(database: Database, tenant: string, id: string, nowMs: number): Promise<Grant> {
  return database.transaction(async (transaction) => {
    await transaction.lock([tenant]);
    await transaction.run(
      "UPDATE tollway_grants SET voided_at = ? WHERE tenant = ? AND id = ? AND voided_at IS NULL",
      [nowMs, tenant, id],
    );
    const grant = await findGrant(transaction, tenant, id);
    if (!grant) throw new TollwayError("not_found", `The tenant ${quote(tenant)} has no grant ${quote(id)}.`);
    return grant;
  });
}

/** `requireTenant` rejects for a tenant that does not exist. */
export function creditRoutes(database: Database, requireTenant: (id: string) => Promise<unknown>): Route[] {
  const show = (grant: Grant) => showGrant(grant, Date.now());
  return [
    route({
      method: "post",
      path: "/tenants/:id/credits",
      status: 201,
      params: tenantParams,
      body: grantBody,
      async handle({ params, body }) {
        await requireTenant(params.id);
        return show(await grantCredit(database, params.id, body, Date.now()));
      },
    }),
    route({
      method: "get",
      path: "/tenants/:id/credits",
      params: tenantParams,
      query: z.strictObject({ after: name.optional(), limit: pageLimit }),
      async handle({ params, query }) {
        await requireTenant(params.id);
        const rows = await database.all<Grant>(
          "SELECT * FROM tollway_grants WHERE tenant = ? AND id > ? ORDER BY id LIMIT ?",
          [params.id, query.after ?? "", query.limit + 1],
        );
        return toPage(rows, query.limit, (grant) => grant.id, show);
      },
    }),
    route({
      method: "post",
      path: "/tenants/:id/credits/:grant/void",
      params: tenantParams.extend({ grant: name }),
      handle: async ({ params }) => show(await voidCredit(database, params.id, params.grant, Date.now())),
    }),
  ];
}
