import { flag, name, type Page, quote, suggest, text, time, TollwayError, toPage } from "@tollway/base";
import type { Reader, Transaction } from "@tollway/store";
import { z } from "zod";
import { type OrNull, orNull } from "./or-null.ts";
import { DEFAULT_PLAN, type Plan, planFields, type Plans } from "./plans.ts";

const settings = z.strictObject({
  name: text(500).optional(),
  plan: name.optional(),
  billingId: name.optional(),
  periodAnchor: time.optional(),
  disabled: flag.optional(),
  ...planFields,
});

type Settings = z.output<typeof settings>;

/** A field that is left out stays as it is, and `null` takes it back to its default or the plan's value. */
export const tenantChanges = orNull(settings);

export interface Tenant {
  id: string;
  settings: Settings;
  createdAt: string;
}

interface TenantRow {
  id: string;
  settings: string;
  created_at: bigint;
}

const toTenant = (row: TenantRow): Tenant => ({
  id: row.id,
  settings: JSON.parse(row.settings),
  createdAt: new Date(Number(row.created_at)).toISOString(),
});

async function findTenant(reader: Reader, id: string): Promise<Tenant | undefined> {
  const [row] = await reader.all<TenantRow>("SELECT * FROM tollway_tenants WHERE id = ?", [id]);
  return row && toTenant(row);
}

export async function getTenant(reader: Reader, id: string): Promise<Tenant> {
  const tenant = await findTenant(reader, id);
  if (!tenant) throw new TollwayError("not_found", `There is no tenant ${quote(id)}. Create it first.`);
  return tenant;
}

export async function listTenants(reader: Reader, after: string, limit: number): Promise<Page<Tenant>> {
  const rows = await reader.all<TenantRow>("SELECT * FROM tollway_tenants WHERE id > ? ORDER BY id LIMIT ?", [
    after,
    limit + 1,
  ]);
  return toPage(rows, limit, (row) => row.id, toTenant);
}

export async function putTenant(
  transaction: Transaction,
  plans: Plans,
  id: string,
  changes: OrNull<Settings>,
) {
  // Clients resolve these as steps in a URL's path, so no later request could name the tenant.
  if (id === "." || id === "..") throw new TollwayError("invalid_request", `${quote(id)} cannot be an id.`);
  if (changes.plan != null && !plans.has(changes.plan)) {
    const help = suggest(changes.plan, [...plans.keys()]);
    throw new TollwayError("invalid_request", `The config has no plan ${quote(changes.plan)}. ${help}`);
  }
  const merged = { ...(await findTenant(transaction, id))?.settings, ...changes };
  const stored = JSON.stringify(merged, (_field, value: unknown) => value ?? undefined);
  await transaction.run(
    `INSERT INTO tollway_tenants (id, settings, created_at) VALUES (?, ?, ?)
     ON CONFLICT (id) DO UPDATE SET settings = excluded.settings`,
    [id, stored, Date.now()],
  );
  return getTenant(transaction, id);
}

/** The tenant's plan with its own fields laid over it, or undefined if the config no longer has that plan. */
export function termsOf(tenant: Tenant, plans: Plans): (Plan & Settings & { plan: string }) | undefined {
  const plan = tenant.settings.plan ?? DEFAULT_PLAN;
  const fields = plans.get(plan);
  return fields && { ...fields, ...tenant.settings, plan };
}
