import type { Tags } from "@tollway/accounts";
import { formatAmount } from "@tollway/base";
import type { Reader, Table, Value } from "@tollway/store";
import type { Call, Line, Outcome, Payer, Price } from "./calls.ts";
import { Rates, type RateTable } from "./rates.ts";
import type { Details, Usage } from "./usage.ts";

/** What an entry says about its call, whatever the outcome. Rates are the JSON of their tables. */
export interface Description extends Omit<Call, "price"> {
  plan: string;
  rates: string;
  costRates: string;
}

export interface Entry {
  id: string;
  payer: Payer;
  description: Description;
  outcome: Outcome;
  tier?: string | undefined;
  /** Given if there is more than one. */
  lines?: Line[] | undefined;
  costNanos: bigint;
  chargeNanos: bigint;
  absorbedNanos: bigint;
  startedAtMs: number;
  endedAtMs: number;
}

export const toPrice = ({ costRates, rates }: Description): Price => ({
  costRates: new Rates(JSON.parse(costRates)),
  rates: new Rates(JSON.parse(rates)),
});

/** What few entries have, kept together as JSON. */
interface Extras {
  details?: Details | undefined;
  tier?: string | undefined;
  lines?: { model?: string | undefined; usage: Usage; rates: RateTable; costRates: RateTable }[] | undefined;
}

const extrasOf = ({ outcome, tier, lines }: Entry): Extras => ({
  details: outcome.usage.details,
  tier,
  lines: lines?.map(({ model, usage, rates, costRates }) => ({
    model,
    usage,
    rates: rates.table,
    costRates: costRates.table,
  })),
});

export const entriesTable: Table = {
  name: "tollway_entries",
  columns: [
    ["id", "tenant", "user_id", "credential", "plan", "kind", "name", "provider", "model", "tags"],
    ["status", "estimated", "input", "cache_read", "cache_write", "output", "reasoning"],
    ["extras", "rates", "cost_rates", "cost", "charge", "absorbed", "started_at", "ended_at"],
  ].flat(),
};

export function toEntryRow(entry: Entry): Value[] {
  const { tenant, user, credential } = entry.payer;
  const { plan, kind, name, provider, model, tags, rates, costRates } = entry.description;
  const { status, estimated, usage } = entry.outcome;
  const extras = (usage.details ?? entry.tier ?? entry.lines) ? JSON.stringify(extrasOf(entry)) : null;
  // prettier-ignore
  return [
    entry.id, tenant, user, credential, plan, kind, name, provider, model, JSON.stringify(tags),
    status, estimated ? 1 : 0, usage.input, usage.cacheRead, usage.cacheWrite, usage.output, usage.reasoning,
    extras, rates, costRates, entry.costNanos, entry.chargeNanos, entry.absorbedNanos, entry.startedAtMs, entry.endedAtMs,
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
  Record<"extras", string | null> &
  Record<"id" | "tags" | "cost_rates", string> &
  Record<"seq" | "estimated" | "input" | "cache_read" | "cache_write" | "output" | "reasoning", bigint> &
  Record<"cost" | "charge" | "absorbed" | "started_at" | "ended_at", bigint>;

export function toEntry(row: EntryRow): Entry {
  const { plan, kind, name, provider, model, rates } = row;
  const tags: Tags = JSON.parse(row.tags);
  const { details, tier, lines }: Extras = JSON.parse(row.extras ?? "{}");
  const usage = {
    ...(details && { details }),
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
    tier,
    lines: lines?.map((line) => ({
      ...line,
      rates: new Rates(line.rates),
      costRates: new Rates(line.costRates),
    })),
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
export function showEntry(entry: Entry) {
  const { id, payer, description, outcome } = entry;
  const { input, cacheRead, cacheWrite, output, reasoning } = outcome.usage;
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
    usage: { input, cacheRead, cacheWrite, output, reasoning },
    ...extrasOf(entry),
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
