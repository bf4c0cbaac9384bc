// A counter is one owner's total over one window. It knows no plan and no limit. Once it exists, every call
// that falls in it moves it, whether or not a budget still watches it, so it always equals the ledger.
import type { Budget, Spender } from "@tollway/accounts";
import type { Reader, Table, Transaction } from "@tollway/store";
import type { Payer } from "./calls.ts";
import type { Room } from "./decide.ts";
import { type Window, windowAt } from "./windows.ts";

export interface Counter extends Window {
  owner: string;
  spentNanos: bigint;
  heldNanos: bigint;
}

/** A budget beside the counter that it watches. */
export interface Meter {
  budget: Budget;
  counter: Counter;
}

export interface CounterRow {
  owner: string;
  starts_at: bigint;
  ends_at: bigint;
  spent: bigint;
  held: bigint;
}

const table: Table = {
  name: "tollway_counters",
  columns: ["owner", "ends_at", "starts_at", "spent", "held"],
  onConflict:
    "ON CONFLICT (owner, ends_at, starts_at) DO UPDATE SET spent = excluded.spent, held = excluded.held",
};

// No name has a line break in it, so no two owners share a key. Calls that name no user share one.
const ownersOf = ({ tenant, user, credential }: Payer): Record<Budget["per"], string> => ({
  tenant: `${tenant}\ntenant`,
  user: `${tenant}\nuser\n${user ?? ""}`,
  key: `${tenant}\nkey\n${credential}`,
});

const notBelowZero = (nanos: bigint) => (nanos > 0n ? nanos : 0n);

export function roomOn({ budget, counter }: Meter): Room {
  const leftNanos = budget.limitNanos - counter.spentNanos;
  return { leftNanos: notBelowZero(leftNanos), freeNanos: notBelowZero(leftNanos - counter.heldNanos) };
}

export function tightestRoom(meters: Meter[]): Room | undefined {
  let tightest: Room | undefined;
  for (const meter of meters) {
    const room = roomOn(meter);
    tightest ??= room;
    if (room.freeNanos < tightest.freeNanos) tightest.freeNanos = room.freeNanos;
    if (room.leftNanos < tightest.leftNanos) tightest.leftNanos = room.leftNanos;
  }
  return tightest;
}

async function totalsFromLedger(reader: Reader, payer: Payer, { per, sinceMs = 0 }: Budget, window: Window) {
  const subject = { tenant: null, user: payer.user, key: payer.credential }[per];
  const ofSubject = {
    tenant: "",
    user: subject === null ? "AND user_id IS NULL" : "AND user_id = ?",
    key: "AND credential = ?",
  }[per];
  const where = `WHERE tenant = ? AND started_at >= ? AND started_at < ? ${ofSubject}`;
  const params = [
    payer.tenant,
    Math.max(window.startMs, sinceMs),
    window.endMs,
    ...(subject === null ? [] : [subject]),
  ];
  const [row] = await reader.all<{ spent: bigint | null; held: bigint | null }>(
    `SELECT (SELECT SUM(charge) FROM tollway_entries ${where}) AS spent,
            (SELECT SUM(amount) FROM tollway_holds ${where}) AS held`,
    [...params, ...params],
  );
  return { spentNanos: row?.spent ?? 0n, heldNanos: row?.held ?? 0n };
}

/** The counters that one transaction works on. */
export class Counters {
  readonly #byOwner = new Map<string, Counter[]>();
  // Calls in a batch mostly share their caller, so its keys are built and looked up once.
  readonly #byPayer = new Map<Payer, Record<Budget["per"], Counter[]>>();
  readonly #changed = new Set<Counter>();

  /** Loads these payers' counters, apart from those that had ended by `sinceMs`. */
  static async load(reader: Reader, payers: Iterable<Payer>, sinceMs: number): Promise<Counters> {
    const counters = new Counters();
    for (const payer of payers) counters.#listsOf(payer);
    const rows = await reader.all<CounterRow>(
      "SELECT * FROM tollway_counters WHERE owner = ANY(?) AND ends_at > ?",
      [[...counters.#byOwner.keys()], sinceMs],
    );
    for (const row of rows) counters.include(toCounter(row));
    return counters;
  }

  include(counter: Counter): void {
    this.#listOf(counter.owner).push(counter);
  }

  /** Starts each missing counter from the ledger. Call it before the transaction changes entries or holds. */
  async open(reader: Reader, spender: Spender, atMs: number): Promise<Meter[]> {
    const meters: Meter[] = [];
    for (const budget of spender.budgets) {
      const window = windowAt(budget.period, atMs, spender.periodAnchorMs);
      const list = this.#listsOf(spender)[budget.per];
      let counter = list.find(({ startMs, endMs }) => startMs === window.startMs && endMs === window.endMs);
      if (!counter) {
        const totals = await totalsFromLedger(reader, spender, budget, window);
        counter = { owner: ownersOf(spender)[budget.per], ...window, ...totals };
        list.push(counter);
        this.#changed.add(counter);
      }
      meters.push({ budget, counter });
    }
    return meters;
  }

  /** Moves every counter that a call made at `atMs` falls in. */
  move(payer: Payer, atMs: number, spentNanos: bigint, heldNanos: bigint): void {
    if (spentNanos === 0n && heldNanos === 0n) return;
    const { tenant, user, key } = this.#listsOf(payer);
    for (const counter of [...tenant, ...user, ...key]) {
      if (atMs < counter.startMs || atMs >= counter.endMs) continue;
      counter.spentNanos += spentNanos;
      counter.heldNanos += heldNanos;
      this.#changed.add(counter);
    }
  }

  save(transaction: Transaction): Promise<void> {
    const rows = [...this.#changed].map((counter) => [
      counter.owner,
      counter.endMs,
      counter.startMs,
      counter.spentNanos,
      counter.heldNanos,
    ]);
    return transaction.insert(table, rows);
  }

  #listOf(owner: string): Counter[] {
    let list = this.#byOwner.get(owner);
    if (!list) this.#byOwner.set(owner, (list = []));
    return list;
  }

  #listsOf(payer: Payer) {
    let lists = this.#byPayer.get(payer);
    if (!lists) {
      const { tenant, user, key } = ownersOf(payer);
      lists = { tenant: this.#listOf(tenant), user: this.#listOf(user), key: this.#listOf(key) };
      // A check of the whole ledger brings a new payer for each entry.
      if (this.#byPayer.size < 10_000) this.#byPayer.set(payer, lists);
    }
    return lists;
  }
}

export const toCounter = (row: CounterRow): Counter => ({
  owner: row.owner,
  startMs: Number(row.starts_at),
  endMs: Number(row.ends_at),
  spentNanos: row.spent,
  heldNanos: row.held,
});
