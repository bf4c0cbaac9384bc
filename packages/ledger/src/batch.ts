// One transaction of the write path: lock, read, decide, write. It changes nothing outside the
// database, so a batch that fails can be run again.
import type { Spender } from "@tollway/accounts";
import type { Table, Transaction, Value } from "@tollway/store";
import type { Attachment, Demand, Payer } from "./calls.ts";
import { type Counter, Counters, type Meter, roomOn, tightestRoom } from "./counters.ts";
import { decideCharge, decideHold, MAX_CALL_NANOS, mayOvertake } from "./decide.ts";
import { type Description, entriesTable, type Entry, findEntries, toEntryRow } from "./entries.ts";
import { holdsTable, toHoldRow } from "./holds.ts";
import type { Rates } from "./rates.ts";

export interface HoldRequest {
  id: string;
  spender: Spender;
  description: Description;
  demand: Demand;
  rates: Rates;
}

export type Answer =
  | { verdict: "hold"; nanos: bigint; outputCap: number; atMs: number }
  | { verdict: "count" }
  | { verdict: "tooDear" }
  | { verdict: "wait" | "refuse"; nanos: bigint; meter: Meter };

/** The end of a hold: with its entry, or with none if nothing went upstream. */
export interface Closing {
  id: string;
  payer: Payer;
  startedAtMs: number;
  /** Charged in full. What does not fit the budgets of `limitedBy` is moved to `absorbed`. */
  entry?: Entry;
  /** Given only when the entry comes to more than was held. */
  limitedBy?: Spender | undefined;
  attachment?: Attachment | undefined;
}

export interface Batch {
  closings: Closing[];
  /** Calls that are already waiting come first, in the order that they came. */
  requests: HoldRequest[];
}

const isEnforced = (meter: Meter) => meter.budget.enforce;

export async function writeBatch(transaction: Transaction, batch: Batch, node: string, nowMs: number) {
  const { closings, requests } = batch;
  const payers = new Set([...closings.map(({ payer }) => payer), ...requests.map(({ spender }) => spender)]);
  const sinceMs = closings.reduce((earliest, { startedAtMs }) => Math.min(earliest, startedAtMs), nowMs);

  // The tenant is locked, not its counters: a counter that is still to be made has no row to lock.
  await transaction.lock([...payers].map(({ tenant }) => tenant));
  const counters = await Counters.load(transaction, payers, sinceMs);

  const metersOf = new Map<Spender | Closing, Meter[]>();
  for (const { spender } of requests) {
    if (metersOf.has(spender)) continue;
    metersOf.set(spender, (await counters.open(transaction, spender, nowMs)).filter(isEnforced));
  }
  for (const closing of closings) {
    if (!closing.limitedBy) continue;
    const meters = await counters.open(transaction, closing.limitedBy, closing.startedAtMs);
    metersOf.set(closing, meters.filter(isEnforced));
  }

  const entries = await close(transaction, closings, counters, metersOf);

  const holdRows: Value[][] = [];
  const firstInLine = new Map<Counter, bigint>();
  const answers = requests.map((request) => {
    const answer = answerRequest(request, metersOf.get(request.spender) ?? [], firstInLine, nowMs);
    if (answer.verdict === "hold") {
      const { id, spender: payer, description, demand } = request;
      const likelyInputTokens = Math.min(demand.likelyInputTokens, demand.inputTokens);
      holdRows.push(toHoldRow({ id, payer, description, likelyInputTokens }, node, answer.nanos, nowMs));
      counters.move(payer, nowMs, 0n, answer.nanos);
    }
    return answer;
  });

  await transaction.insert(holdsTable, holdRows);
  await counters.save(transaction);
  return { entries, answers };
}

/** Returns the entry that stands for each closing, by id. */
async function close(
  transaction: Transaction,
  closings: Closing[],
  counters: Counters,
  metersOf: ReadonlyMap<Spender | Closing, Meter[]>,
): Promise<Map<string, Entry>> {
  if (closings.length === 0) return new Map();
  const deleted = await transaction.all<{ id: string; amount: bigint; started_at: bigint }>(
    "DELETE FROM tollway_holds WHERE id = ANY(?) RETURNING id, amount, started_at",
    [closings.map(({ id }) => id)],
  );
  const held = new Map(deleted.map((row) => [row.id, row]));

  // A hold that is gone was closed by a commit whose reply was lost, or by another node. That entry stands.
  const goneIds = closings.filter(({ id, entry }) => entry && !held.has(id)).map(({ id }) => id);
  const entries = new Map((await findEntries(transaction, goneIds)).map((entry) => [entry.id, entry]));

  const rows: Value[][] = [];
  const rowsByTable = new Map<Table, Value[][]>([[entriesTable, rows]]);
  for (const closing of closings) {
    if (entries.has(closing.id)) continue;
    const row = held.get(closing.id);
    const heldNanos = row?.amount ?? 0n;
    held.delete(closing.id);
    let { entry } = closing;
    if (entry) {
      const dueNanos = entry.chargeNanos;
      const chargeNanos = decideCharge(dueNanos, heldNanos, tightestRoom(metersOf.get(closing) ?? []));
      if (chargeNanos < dueNanos) entry = { ...entry, chargeNanos, absorbedNanos: dueNanos - chargeNanos };
      entries.set(entry.id, entry);
      rows.push(toEntryRow(entry));
    }
    if (closing.attachment) {
      const { table, rows: attached } = closing.attachment;
      rowsByTable.set(table, [...(rowsByTable.get(table) ?? []), ...attached]);
    }
    // By the row's own time: a hold that was retried can have several releases, each with its attempt's.
    counters.move(
      closing.payer,
      Number(row?.started_at ?? closing.startedAtMs),
      entry?.chargeNanos ?? 0n,
      -heldNanos,
    );
  }
  for (const [table, values] of rowsByTable) await transaction.insert(table, values);
  return entries;
}

/** `firstInLine` has, for each counter that an earlier request is waiting on, how much that request needs. */
function answerRequest(
  request: HoldRequest,
  meters: Meter[],
  firstInLine: Map<Counter, bigint>,
  nowMs: number,
): Answer {
  const decision = decideHold(request.demand, request.rates, tightestRoom(meters));
  if (decision.verdict === "count") return decision;
  const { nanos } = decision;

  if (decision.verdict === "hold") {
    if (nanos > MAX_CALL_NANOS) return { verdict: "tooDear" };
    const queued = meters.find(
      ({ counter }) => !mayOvertake(nanos, firstInLine.get(counter) ?? nanos * 100n),
    );
    if (queued) return { verdict: "wait", nanos, meter: queued };
    return { verdict: "hold", nanos, outputCap: decision.outputCap, atMs: nowMs };
  }

  const measure = decision.verdict === "wait" ? "freeNanos" : "leftNanos";
  const short = meters.filter((meter) => roomOn(meter)[measure] < nanos);
  if (decision.verdict === "wait") {
    for (const { counter } of short) if (!firstInLine.has(counter)) firstInLine.set(counter, nanos);
  }
  // The budget that resets last is the one that says when to come back.
  const meter = short.reduce((a, b) => (b.counter.endMs > a.counter.endMs ? b : a));
  return { verdict: decision.verdict, nanos, meter };
}
