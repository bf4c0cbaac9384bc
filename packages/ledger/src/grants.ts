// Credit: amounts granted to a tenant, which last until they are used up, expire or are voided.
import { CLOCK_SKEW_MS } from "@tollway/accounts";
import { formatAmount } from "@tollway/base";
import type { Reader, Transaction } from "@tollway/store";

export interface Grant {
  tenant: string;
  id: string;
  amount: bigint;
  spent: bigint;
  created_at: bigint;
  expires_at: bigint | null;
  voided_at: bigint | null;
}

export const isLive = ({ expires_at, voided_at }: Grant, atMs: number): boolean =>
  voided_at === null && (expires_at === null || expires_at > atMs);

const expiryOf = (grant: Grant) => Number(grant.expires_at ?? Number.MAX_SAFE_INTEGER);

/** The order in which grants are drawn on: the earliest to expire, then the oldest. */
const byUrgency = (a: Grant, b: Grant) =>
  expiryOf(a) - expiryOf(b) || Number(a.created_at - b.created_at) || (a.id < b.id ? -1 : 1);

/** By tenant, the grants that have something left and could have been live at some time since `sinceMs`. */
export async function loadGrants(
  reader: Reader,
  tenants: string[],
  sinceMs: number,
): Promise<Map<string, Grant[]>> {
  const rows = await reader.all<Grant>(
    `SELECT * FROM tollway_grants WHERE tenant = ANY(?) AND spent < amount
     AND (expires_at IS NULL OR expires_at > ?) AND (voided_at IS NULL OR voided_at >= ?)`,
    // Another node voided it by its own clock.
    [tenants, sinceMs, sinceMs - CLOCK_SKEW_MS],
  );
  const byTenant = new Map<string, Grant[]>();
  for (const grant of rows.sort(byUrgency))
    byTenant.set(grant.tenant, [...(byTenant.get(grant.tenant) ?? []), grant]);
  return byTenant;
}

/** A negative amount gives back. */
export async function drawOnGrant(
  transaction: Transaction,
  tenant: string,
  id: string,
  nanos: bigint,
): Promise<void> {
  await transaction.run("UPDATE tollway_grants SET spent = spent + ? WHERE tenant = ? AND id = ?", [
    nanos,
    tenant,
    id,
  ]);
}

const toTime = (ms: bigint | null) => (ms === null ? null : new Date(Number(ms)).toISOString());

export const showGrant = (grant: Grant, nowMs: number) => ({
  id: grant.id,
  tenant: grant.tenant,
  amount: formatAmount(grant.amount),
  spent: formatAmount(grant.spent),
  left: formatAmount(isLive(grant, nowMs) ? grant.amount - grant.spent : 0n),
  createdAt: toTime(grant.created_at),
  expiresAt: toTime(grant.expires_at),
  voidedAt: toTime(grant.voided_at),
});
