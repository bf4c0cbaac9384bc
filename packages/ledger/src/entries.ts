import type { Tags } from "@tollway/accounts";
import { formatAmount } from "@tollway/base";
import type { Reader, Table, Value } from "@tollway/store";
import type { Call, Outcome, Payer } from "./calls.ts";
import type { RateTable } from "./rates.ts";

/** What an entry says about its call, whatever the outcome. Rates are the JSON of their tables. */
export interface Description extends Omit<Call, "rates" | "costRates"> {
  plan: string;
  rates: string;
  costRates: string;
}

export interface Entry {
  id: string;
  payer: Payer;
  description: Description;
  outcome: Outcome;
  costNanos: bigint;
  chargeNanos: bigint;
  absorbedNanos: bigint;
  startedAtMs: number;
  endedAtMs: number;
}

export const entriesTable: Table = {
  name: "tollway_entries",
  columns: [
    ["id", "tenant", "user_id", "credential", "plan", "kind", "name", "provider", "model", "tags"],
    ["status", "estimated", "input", "cache_read", "cache_write", "output", "reasoning"],
    ["rates", "cost_rates", "cost", "charge", "absorbed", "started_at", "ended_at"],
  ].flat(),
};

export function toEntryRow(entry: Entry): Value[] {
  const { tenant, user, credential } = entry.payer;
  const { plan, kind, name, provider, model, tags, rates, costRates } = entry.description;
  const { status, estimated, usage } = entry.outcome;
  // prettier-ignore
  return [
    entry.id, tenant, user, credential, plan, kind, name, provider, model, JSON.stringify(tags),
    status, estimated ? 1 : 0, usage.input, usage.cacheRead, usage.cacheWrite, usage.output, usage.reasoning,
    rates, costRates, entry.costNanos, entry.chargeNanos, entry.absorbedNanos, entry.startedAtMs, entry.endedAtMs,
  ];
}

export interface PayerRow {
  tenant: string;
  user_id: string | null;
  credential: string;
}

export const toPayer = (row: PayerRow): Payer => ({
  tenant: row.tenant,
  user: row.user_id,
  credential: row.credential,
});

export type EntryRow = PayerRow &
  Pick<Description, "plan" | "kind" | "name" | "provider" | "model" | "rates"> &
  Pick<Outcome, "status"> &
  Record<"id" | "tags" | "cost_rates", string> &
  Record<"seq" | "estimated" | "input" | "cache_read" | "cache_write" | "output" | "reasoning", bigint> &
  Record<"cost" | "charge" | "absorbed" | "started_at" | "ended_at", bigint>;

export function toEntry(row: EntryRow): Entry {
  const { plan, kind, name, provider, model, rates } = row;
  const tags: Tags = JSON.parse(row.tags);
  const usage = {
    input: Number(row.input),
    cacheRead: Number(row.cache_read),
    cacheWrite: Number(row.cache_write),
    output: Number(row.output),
    reasoning: Number(row.reasoning),
  };
  return {
    id: row.id,
    payer: toPayer(row),
    description: { plan, kind, name, provider, model, tags, rates, costRates: row.cost_rates },
    outcome: { status: row.status, estimated: row.estimated !== 0n, usage },
    costNanos: row.cost,
    chargeNanos: row.charge,
    absorbedNanos: row.absorbed,
    startedAtMs: Number(row.started_at),
    endedAtMs: Number(row.ended_at),
  };
}

export async function findEntries(reader: Reader, ids: string[]): Promise<Entry[]> {
  if (ids.length === 0) return [];
  return (await reader.all<EntryRow>("SELECT * FROM tollway_entries WHERE id = ANY(?)", [ids])).map(toEntry);
}

/** An entry as the operator sees it. */
export function showEntry({ id, payer, description, outcome, ...entry }: Entry) {
  const charge = formatAmount(entry.chargeNanos);
  return {
    id,
    kind: description.kind,
    name: description.name,
    provider: description.provider,
    model: description.model,
    tenant: payer.tenant,
    user: payer.user,
    credential: payer.credential,
    plan: description.plan,
    run: null,
    tags: description.tags,
    status: outcome.status,
    estimated: outcome.estimated,
    usage: outcome.usage,
    rates: JSON.parse(description.rates) as RateTable,
    costRates: JSON.parse(description.costRates) as RateTable,
    cost: formatAmount(entry.costNanos),
    charge,
    absorbed: formatAmount(entry.absorbedNanos),
    // No plan has included usage or credit, so all of a charge is to be billed.
    paidFrom: { included: "0", credit: "0", overage: charge },
    startedAt: new Date(entry.startedAtMs).toISOString(),
    endedAt: new Date(entry.endedAtMs).toISOString(),
  };
}

export type ShownEntry = ReturnType<typeof showEntry>;
