// Reads the entries and holds after every commit, and sums them afresh. It uses none of the ledger's code or counters.
const HOUR_MS = 3_600_000;

const sum = (rows, column) => rows.reduce((total, row) => total + row[column], 0n);
const windowOf = (period, row) => (period === "total" ? 0 : Math.floor(Number(row.started_at) / HOUR_MS));
const SUBJECTS = { tenant: "tenant", user: "user_id", key: "credential" };

const PLACE = "id, tenant, user_id, credential, started_at";
const ENTRIES = `SELECT seq, ${PLACE}, status, input, output, charge, absorbed, paid_included, paid_credit, paid_overage,
  refund_of FROM tollway_entries WHERE seq > ? ORDER BY seq`;

const written = (rows) => rows.map((row) => Object.values(row).join()).join("\n");

export class Auditor {
  /** By id, as the database last had them. */
  holds = new Map();
  entries = new Map();
  /** By id, those that a node was told that it may make. */
  #calls = new Map();
  #lastSeq = 0n;
  #world;
  #server;
  #tenants;

  constructor(world, server, tenants) {
    this.#world = world;
    this.#server = server;
    this.#tenants = tenants;
    server.onCommit = () => this.#look();
  }

  admitted(call, { id, outputCap }) {
    const hold = this.holds.get(id);
    this.#check(hold && !this.entries.has(id), `${id} was admitted without a durable hold`);
    this.#check(!this.#calls.has(id), `${id} was admitted twice`);
    call.heldNanos = hold?.amount;
    this.#check(call.heldNanos >= call.input + 2 * outputCap, `${id} may use more than it holds`);
    this.#calls.set(id, call);
  }

  toldDurable({ id, outcome, chargeNanos }) {
    const row = this.entries.get(id);
    const isSame = row?.status === outcome.status && row.charge === chargeNanos;
    this.#check(isSame, `A node was told of an entry for ${id} that does not stand`);
  }

  /** Once every node has stopped. */
  async closeBooks(unitNanos) {
    const entries = await this.#server.all(ENTRIES, [0]);
    this.#check(written(entries) === written([...this.entries.values()]), "An entry was changed");
    for (const [id, call] of this.#calls)
      this.#check(call.isReleased || this.entries.has(id), `${id} has no entry`);

    const bills = await this.#server.all(
      "SELECT * FROM tollway_deliveries WHERE event = 'overage' ORDER BY seq",
    );
    const exact = bills.filter(({ units }) => units === null).map((bill) => bill.entry_id);
    const owed = entries.filter((entry) => entry.paid_overage !== 0n).map(({ id }) => id);
    this.#check(exact.sort().join() === owed.sort().join(), "The outbox does not have each overage once");
    for (const { name } of this.#tenants) {
      const units = sum(
        bills.filter((bill) => bill.tenant === name && bill.units !== null),
        "units",
      );
      const overage = sum(
        entries.filter((entry) => entry.tenant === name),
        "paid_overage",
      );
      this.#check(
        units === overage / unitNanos,
        `${name} is billed ${units} units for an overage of ${overage}`,
      );
    }
  }

  #check(holds, violation) {
    this.#world.check(holds, violation);
  }

  async #look() {
    const holds = await this.#server.all(`SELECT ${PLACE}, node, amount FROM tollway_holds`);
    const newHolds = holds.filter(({ id }) => !this.holds.has(id));
    const newEntries = await this.#server.all(ENTRIES, [this.#lastSeq]);
    this.holds = new Map(holds.map((hold) => [hold.id, hold]));
    for (const { id, amount } of newHolds) this.#world.note("database", "holds", `${amount} for ${id}`);
    for (const entry of newEntries) {
      this.#lastSeq = entry.seq;
      this.#check(!this.entries.has(entry.id), `${entry.id} was settled twice`);
      this.entries.set(entry.id, entry);
      this.#checkEntry(entry);
    }
    for (const { id } of holds) this.#check(!this.entries.has(id), `${id} has both an entry and a hold`);
    for (const row of [...newHolds, ...newEntries]) this.#checkLimits(row);
  }

  #checkEntry(entry) {
    const { id, status, charge, absorbed, refund_of } = entry;
    const kind = refund_of ? "refund" : status;
    this.#world.note("database", `enters ${kind}`, `${id}, charge ${charge}, absorbed ${absorbed}`);
    for (const part of ["absorbed", "paid_included", "paid_credit", "paid_overage"]) {
      if (entry[part] > 0n) this.#world.reached.add(part);
    }
    this.#check(
      entry.paid_included + entry.paid_credit + entry.paid_overage === charge,
      `${id} is not paid for`,
    );

    const call = this.#calls.get(id);
    if (refund_of) {
      const related = [...this.entries.values()].filter((each) =>
        [each.id, each.refund_of].includes(refund_of),
      );
      this.#check(sum(related, "charge") >= 0n, `${refund_of} was refunded more than its charge`);
    } else if (status === "interrupted") {
      this.#check(charge === 0n, `${id} was interrupted and charged`);
      const goesOn = call?.isRunning && call.process.isAwake;
      this.#check(!goesOn, `${id} was taken over from a node that has not aborted it`);
    } else {
      const told = call?.settlement;
      const dueNanos = told && BigInt(told.usage.input + 2 * told.usage.output);
      const isAsTold = told?.status === status && charge + absorbed === dueNanos;
      const isOurs = entry.tenant === call?.tenant.name && entry.user_id === call.user;
      this.#check(isAsTold && isOurs, `The entry of ${id} is not what its node settled`);
      // Credit that a hold counted on can go to a call in the next window, or expire once another has taken its place.
      if (!isAsTold || call.tenant.grantedNanos > 0n) return;
      const leastNanos = dueNanos < call.heldNanos ? dueNanos : call.heldNanos;
      this.#check(charge >= leastNanos, `${id} was charged less than it held and used`);
    }
  }

  /** The limits that this entry or hold counts against. */
  #checkLimits(row) {
    const tenant = this.#tenants.find(({ name }) => name === row.tenant);
    const { name, budgets, funds, rateLimits = {} } = tenant;
    const within = (rows, per, period) =>
      [...rows.values()].filter(
        (other) =>
          other.tenant === name &&
          other[SUBJECTS[per]] === row[SUBJECTS[per]] &&
          windowOf(period, other) === windowOf(period, row),
      );
    const keep = (limit, used, most) =>
      this.#check(
        used <= (most ?? Infinity),
        `With ${row.id}, ${name} passes its ${limit}: ${used} of ${most}`,
      );

    for (const { per, period, limitNanos } of budgets) {
      const usedNanos =
        sum(within(this.entries, per, period), "charge") + sum(within(this.holds, per, period), "amount");
      keep(`budget for each ${per} and ${period}`, usedNanos, limitNanos);
    }
    const [entries, holds] = [this.entries, this.holds].map((rows) => within(rows, "tenant", funds.period));
    const [allEntries, allHolds] = [this.entries, this.holds].map((rows) => within(rows, "tenant", "total"));
    keep("included amount", sum(entries, "paid_included"), funds.includedNanos);
    keep("overage cap", sum(entries, "paid_overage"), funds.overageNanos);
    keep("credit", sum(allEntries, "paid_credit"), tenant.grantedNanos);
    if (funds.overageNanos !== null) {
      const fundsNanos = funds.includedNanos + tenant.grantedNanos + funds.overageNanos;
      keep("funds", sum(entries, "charge") + sum(holds, "amount"), fundsNanos);
    }

    keep("calls at once", allHolds.filter(({ node }) => node !== "parked").length, rateLimits.concurrent);
    const requests = allHolds.length + allEntries.filter((entry) => !entry.refund_of).length;
    const minutes = 1 + (this.#world.now + 1 - tenant.firstAskedAt) / 60_000;
    keep("requests a minute", requests, (rateLimits.requestsPerMinute ?? Infinity) * minutes);
  }
}
