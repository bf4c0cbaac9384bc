import { name, pageLimit, type Route, route } from "@tollway/base";
import type { Transaction } from "@tollway/store";
import { z } from "zod";
import type { Accounts } from "./accounts.ts";
import { limitsOf, type Spender } from "./caller.ts";
import { createKey, keySettings, listKeys, revokeKey } from "./keys.ts";
import { DEFAULT_PLAN } from "./plans.ts";
import { getTenant, listTenants, putTenant, type Tenant, tenantChanges, termsOf } from "./tenants.ts";

const params = z.strictObject({ id: name });
const pageQuery = z.strictObject({ after: name.optional(), limit: pageLimit });

/** What the accounts need of the ledger, which they cannot import. */
interface LedgerAccess {
  /** The spender's `budgets` and `funds`, with what is spent and left. */
  standingOf(spender: Spender): Promise<object>;
  /** Makes one user's entries anonymous, or all of a tenant's users'. It can be repeated. */
  erase(tenant: string, user?: string): Promise<void>;
}

/** Deletes what another package keeps for a tenant, in the transaction that erases it. */
export type Eraser = (transaction: Transaction, tenant: string) => Promise<void>;

export function accountRoutes(accounts: Accounts, ledger: LedgerAccess, _erasers: Eraser[]): Route[] {
  const { database, plans } = accounts;

  const summary = (tenant: Tenant) => ({
    id: tenant.id,
    name: null,
    plan: DEFAULT_PLAN,
    billingId: null,
    periodAnchor: null,
    disabled: false,
    ...(termsOf(tenant, plans) ?? tenant.settings),
    createdAt: tenant.createdAt,
  });

  const withStanding = async (tenant: Tenant, user: string | null = null) => ({
    ...summary(tenant),
    ...(await ledger.standingOf({ tenant: tenant.id, user, credential: "", ...limitsOf(tenant, plans) })),
  });

  return [
    route({
      method: "get",
      path: "/tenants",
      query: pageQuery,
      async handle({ query }) {
        const page = await listTenants(database, query.after ?? "", query.limit);
        return { ...page, data: page.data.map(summary) };
      },
    }),
    route({
      method: "put",
      path: "/tenants/:id",
      params,
      body: tenantChanges,
      handle: async ({ params, body }) =>
        withStanding(await accounts.change((transaction) => putTenant(transaction, plans, params.id, body))),
    }),
    route({
      method: "get",
      path: "/tenants/:id",
      params,
      query: z.strictObject({ user: name.optional() }),
      handle: async ({ params, query }) => withStanding(await getTenant(database, params.id), query.user),
    }),
    route({
      method: "post",
      path: "/tenants/:id/keys",
      status: 201,
      params,
      body: keySettings,
      handle: ({ params, body }) =>
        database.transaction((transaction) => createKey(transaction, params.id, body)),
    }),
    route({
      method: "get",
      path: "/tenants/:id/keys",
      params,
      query: pageQuery,
      handle: ({ params, query }) => listKeys(database, params.id, query.after ?? "", query.limit),
    }),
    route({
      method: "delete",
      path: "/keys/:id",
      params,
      handle: ({ params }) => accounts.change((transaction) => revokeKey(transaction, params.id)),
    }),
  ];
}
