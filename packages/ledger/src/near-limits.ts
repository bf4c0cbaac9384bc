// Finds the tenants that are closest to a refusal, from the counters that would refuse them.
import { limitsByTenant, type Plans, type Spender } from "@tollway/accounts";
import { formatAmount, pageLimit, type Route, route } from "@tollway/base";
import type { Database, Reader } from "@tollway/store";
import { z } from "zod";
import { type Counter, type CounterRow, Counters, ownerOf, type Scope, toCounter } from "./counters.ts";
import type { Grant } from "./grants.ts";
import { snapshotsInTurn } from "./reports/turns.ts";
import { resetTime, windowAt } from "./windows.ts";

/** Without this, trials that ran out long ago would fill the list. */
const ACTIVE_MS = 31 * 86_400_000;

interface Nearness {
  tenant: string;
  kind: "budget" | "funds";
  period: Spender["funds"]["period"];
  enforce: boolean;
  limit: bigint;
  spent: bigint;
  held: bigint;
  resetsAt: string | null;
}

type CounterFinder = (per: Scope["per"], period: Nearness["period"]) => Promise<Counter>;

const shareOf = ({ limit, spent, held }: Nearness) => (limit > 0n ? Number(spent + held) / Number(limit) : 1);
const byNearness = (a: Nearness, b: Nearness) => shareOf(b) - shareOf(a);
const ownBudgetsOf = ({ budgets }: Spender) => budgets.filter(({ per }) => per === "tenant");

/** The start of each tenant's latest call, for those that have had one lately or have one open. */
async function latestCalls(reader: Reader, tenants: string[], nowMs: number): Promise<Map<string, bigint>> {
  const rows = await reader.all<{ id: string; at: bigint | null }>(
    `SELECT id, (SELECT max(started_at) FROM tollway_entries WHERE tenant = tollway_tenants.id) AS at
     FROM tollway_tenants WHERE id = ANY(?)
     UNION ALL SELECT tenant, max(started_at) FROM tollway_holds WHERE tenant = ANY(?) GROUP BY tenant`,
    [tenants, tenants],
  );
  const latest = new Map<string, bigint>();
  for (const { id, at } of rows)
    if (at !== null && at > (latest.get(id) ?? nowMs - ACTIVE_MS)) latest.set(id, at);
  return latest;
}

/** The newest first. */
async function liveGrants(reader: Reader, tenants: string[], nowMs: number): Promise<Map<string, Grant[]>> {
  const rows = await reader.all<Grant>(
    `SELECT * FROM tollway_grants WHERE tenant = ANY(?) AND voided_at IS NULL
     AND (expires_at IS NULL OR expires_at > ?) ORDER BY created_at DESC`,
    [tenants, nowMs],
  );
  const byTenant = new Map(tenants.map((tenant): [string, Grant[]] => [tenant, []]));
  for (const grant of rows) byTenant.get(grant.tenant)?.push(grant);
  return byTenant;
}

async function ofFunds({ tenant, funds }: Spender, grants: Grant[], counterOf: CounterFinder) {
  const { period, includedNanos, overageNanos } = funds;
  if (overageNanos === null) return [];
  const held = (await counterOf("held", "total")).heldNanos;
  const sum: Nearness = {
    tenant,
    kind: "funds",
    period: "total",
    enforce: true,
    limit: 0n,
    spent: 0n,
    held,
    resetsAt: null,
  };
  function add(limit: bigint, spent: bigint): void {
    sum.limit += limit;
    sum.spent += spent < limit ? spent : limit;
  }
  for (const [per, limit] of [
    ["included", includedNanos],
    ["overage", overageNanos],
  ] as const) {
    if (limit === 0n) continue;
    const counter = await counterOf(per, period);
    add(limit, counter.spentNanos);
    Object.assign(sum, { period, resetsAt: resetTime(counter) });
  }
  // Grants that are used up would make a tenant who has often topped up look nearly dry.
  for (const { amount, spent } of grants) if (spent < amount) add(amount, spent);
  if (sum.limit === 0n && grants[0]) add(grants[0].amount, grants[0].spent);
  return [sum];
}

/** The nearest limit of each of these tenants that has one. */
async function nearestOfEach(reader: Reader, all: Spender[], nowMs: number): Promise<Nearness[]> {
  const bounded = all.filter((each) => each.funds.overageNanos !== null || ownBudgetsOf(each).length > 0);
  const latest = await latestCalls(
    reader,
    bounded.map(({ tenant }) => tenant),
    nowMs,
  );
  const spenders = bounded.filter(({ tenant }) => latest.has(tenant));
  const grants = await liveGrants(reader, [...latest.keys()], nowMs);
  const owners = spenders.flatMap((spender) =>
    (["tenant", "included", "overage", "held"] as const).map((per) => ownerOf(spender, { per })),
  );
  const counters = new Counters();
  const sql = "SELECT * FROM tollway_counters WHERE owner = ANY(?) AND ends_at > ?";
  for (const row of await reader.all<CounterRow>(sql, [owners, nowMs])) counters.include(toCounter(row));

  const nearest: Nearness[] = [];
  for (const spender of spenders) {
    const { tenant, periodAnchorMs } = spender;
    const counterOf: CounterFinder = async (per, period) => {
      const window = windowAt(period, nowMs, periodAnchorMs);
      // A window with no call in it has no counter, and is not worth a search of the ledger.
      if ((latest.get(tenant) as bigint) >= window.startMs)
        return counters.open(reader, spender, { per }, window);
      return { owner: "", ...window, spentNanos: 0n, heldNanos: 0n };
    };
    const limits = await ofFunds(spender, grants.get(tenant) ?? [], counterOf);
    for (const { period, enforce, limitNanos: limit } of ownBudgetsOf(spender)) {
      const counter = await counterOf("tenant", period);
      const { spentNanos: spent, heldNanos: held } = counter;
      limits.push({
        tenant,
        kind: "budget",
        period,
        enforce,
        limit,
        spent,
        held,
        resetsAt: resetTime(counter),
      });
    }
    nearest.push(limits.sort(byNearness)[0] as Nearness);
  }
  return nearest;
}

async function findNearest(reader: Reader, plans: Plans, wanted: number) {
  const nowMs = Date.now();
  let nearest: (Nearness & { name: string | null })[] = [];
  for await (const tenants of limitsByTenant(reader, plans)) {
    const names = new Map(tenants.map(({ tenant, name }) => [tenant, name]));
    const more = (await nearestOfEach(reader, tenants, nowMs)).filter((each) => shareOf(each) > 0);
    const named = more.map((each) => Object.assign(each, { name: names.get(each.tenant) ?? null }));
    nearest = [...nearest, ...named].sort(byNearness).slice(0, wanted);
  }
  return nearest.map((each) => ({
    ...each,
    limit: formatAmount(each.limit),
    spent: formatAmount(each.spent),
    held: formatAmount(each.held),
  }));
}

export function nearLimitsRoute(database: Database, plans: Plans): Route {
  const snapshot = snapshotsInTurn(database);
  return route({
    method: "get",
    path: "/near-limits",
    query: z.strictObject({ limit: pageLimit }),
    handle: async ({ query }) => ({
      data: await snapshot((reader) => findNearest(reader, plans, query.limit)),
      next: null,
    }),
  });
}
