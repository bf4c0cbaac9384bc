// Holds the ledger against what the clients, the provider and the billing system each saw for themselves.
import { RUN_SPEND } from "./calls.js";
import { Counts, groupBy, until } from "./common.js";
import { limitProblems } from "./limits.js";
import { MODELS, nanosOf, priceOf, sumOf, TOOL_CHARGE } from "./prices.js";

const UNBILLABLE_FATES = ["refusal", "busy", "outage", "silence"];
/** Whatever else a client is told, such as 401 or 500, is a fault of Tollway's. */
const EXPLAINED =
  /^(served|left|cut off|failed midway|status (429|50[234])|(budget|funds)_exhausted|budget_busy|rate_limited|unavailable|upstream_\w+)$/;

async function listAll(admin, path, size) {
  const all = [];
  for (let after = ""; after !== null;) {
    const page = await admin("GET", `${path}?limit=${size}${after && `&after=${after}`}`);
    all.push(...page.data);
    after = page.next;
  }
  return all;
}

/** Waits for the work that the load left behind, and then gathers everyone's records. */
export async function gatherRecords(cluster, load) {
  const { admin, query, provider, product, nodes } = cluster;
  const untilNone = (what, sql) => until(what, async () => (await query(`${sql} LIMIT 1`)).length === 0, 100);
  await untilNone("the runs to end", "SELECT 1 FROM tollway_runs WHERE ended_at IS NULL");
  await untilNone("the holds to end", "SELECT 1 FROM tollway_holds");
  await until(
    "the export",
    async () => (await admin("GET", "/deliveries?status=pending&limit=1")).data.length === 0,
    250,
  );
  return {
    calls: load.calls,
    customers: load.customers,
    modelCalls: provider.modelCalls,
    toolCalls: provider.toolCalls,
    billed: product.billed,
    entries: await listAll(admin, "/ledger", 1000),
    runs: await listAll(admin, "/runs", 200),
    verified: await admin("GET", "/ledger/verify"),
    loggedEntries: new Set(nodes.flatMap(({ loggedEntries }) => [...loggedEntries])),
    crashes: nodes.flatMap(({ crashes }) => crashes),
  };
}

const isSameUsage = (seen, { usage }) =>
  seen.usage &&
  usage.cacheWrite === 0 &&
  Object.keys(seen.usage).every((kind) => seen.usage[kind] === usage[kind]);

const isFree = (entry) => entry.status !== "ok" && entry.charge === "0" && entry.absorbed === "0";

/** One call's entries for one model, against the provider's attempts at it. A run makes many calls under one number. */
function* modelProblems(call, model, entries, attempts) {
  const about = `Call ${call.number} (${call.kind}, ${call.fate})`;
  const isRun = call.kind === "run";
  const tries = 1 + (MODELS[model].retries ?? 0);
  if (!isRun && attempts.length > tries) yield `${about} reached ${model} ${attempts.length} times.`;
  // Retries are under one hold, and only the last can be charged.
  const seen = isRun ? [...attempts] : attempts.slice(-1);
  if (entries.length < seen.length || (!isRun && entries.length > 1))
    yield `${about} has ${entries.length} entries for ${seen.length} calls that the provider saw.`;

  const exactFirst = entries.toSorted((a, b) => a.estimated - b.estimated);
  for (const entry of exactFirst) {
    if (entry.status === "ok" && entry.estimated) yield `${about} was estimated, though usage was reported.`;
    if (isFree(entry)) continue;
    const at = seen.findIndex((each) =>
      entry.estimated ? !UNBILLABLE_FATES.includes(each.fate) : isSameUsage(each, entry),
    );
    if (at < 0) {
      yield `${about} is ${entry.status} for ${JSON.stringify(entry.usage)}, but the provider has ${JSON.stringify(attempts)}.`;
      continue;
    }
    const [{ fate }] = seen.splice(at, 1);
    const { cost, charge } = priceOf(model, entry.usage);
    const absorbed = fate === "overrun" ? nanosOf(entry.absorbed) : 0n;
    if (nanosOf(entry.cost) !== cost || nanosOf(entry.charge) + absorbed !== charge)
      yield `${about} costs ${entry.cost} and is charged ${entry.charge}, not ${cost} and ${charge} billionths.`;
  }
}

function* toolProblems({ number }, entries, seen) {
  if (seen.length > 1) yield `The write of call ${number} was made ${seen.length} times.`;
  for (const { callId } of seen)
    if (!entries.some(({ id }) => id === callId)) yield `The tool ran for call ${number}, with no entry.`;
  for (const entry of entries.filter((each) => !isFree(each))) {
    const isDone = seen.some(({ callId, fate }) => callId === entry.id && fate === "served");
    if (!isDone || entry.charge !== TOOL_CHARGE)
      yield `The tool is charged ${entry.charge} for call ${number}, and the product has ${JSON.stringify(seen)}.`;
  }
}

function* replyProblems(call, entries, { loggedEntries }) {
  const about = `Call ${call.number} (${call.kind}, ${call.fate})`;
  const isRelayed = call.outcome === "status 400" && call.fate === "refusal";
  if (!EXPLAINED.test(call.outcome) && !isRelayed) yield `${about} ended as ${call.outcome}: ${call.text}`;
  if (call.outcome.endsWith("_exhausted") && !call.customer.terms.refusal?.endsWith("_exhausted"))
    yield `${about} ended as ${call.outcome}, though ${call.customer.id} has money to spare.`;
  if (entries.some(({ tenant }) => tenant !== call.customer.id)) yield `${about} has another tenant's entry.`;
  if (call.kind === "run" || (call.outcome !== "served" && !call.id)) return;

  const entry = entries.find(({ id }) => id === call.id);
  if (!entry)
    return yield `${about} ended as ${call.outcome}, and its entry ${call.id} is not in the ledger.`;
  if (call.charge !== undefined && call.charge !== entry.charge)
    yield `${about} was told a charge of ${call.charge}, and its entry has ${entry.charge}.`;
  // Its node lost the lease and logged what was used, or finished the reply without the database and then died.
  const wasTakenOver =
    entry.status === "interrupted" && (loggedEntries.has(entry.id) || call.charge === undefined);
  if (call.outcome === "served" && entry.status !== "ok" && !wasTakenOver)
    yield `${about} was served whole, and its entry is ${entry.status}.`;
}

function* runProblems(call, entries, run) {
  if (!run) return call.outcome === "served" && (yield `Run ${call.number} was accepted, and is not there.`);
  const charge = sumOf(entries, (entry) => entry.charge);
  if (nanosOf(run.charge) !== charge || charge > nanosOf(RUN_SPEND))
    yield `Run ${run.id} shows a charge of ${run.charge}, and its entries come to ${charge} billionths.`;
  const isOutOfMoney = run.stopReason === "spend" && call.customer.kind !== "roomy";
  if (!isOutOfMoney && (run.stopReason !== "done" || run.steps !== 2))
    yield `Run ${run.id} ended as ${run.stopReason} after ${run.steps} steps: ${run.error}`;
}

function* exportProblems({ entries, billed }) {
  const events = groupBy(billed, ({ id }) => id);
  for (const { id, tenant, paidFrom } of entries) {
    const sent = events.get(id) ?? [];
    events.delete(id);
    const isRight = sent.every((event) => event.tenant === tenant && event.amount === paidFrom.overage);
    if (!isRight || (sent.length === 0) !== (paidFrom.overage === "0"))
      yield `Entry ${id} has an overage of ${paidFrom.overage}, and the billing system has ${JSON.stringify(sent)}.`;
  }
  for (const id of events.keys()) yield `The billing system has ${id}, which is not in the ledger.`;
}

/** Sentences, of which there should be none. */
export function* problemsIn(records) {
  const { calls, modelCalls, verified } = records;
  const entriesOf = groupBy(records.entries, ({ tags }) => tags.number);
  const toolCalls = groupBy(records.toolCalls, ({ number }) => number);
  const runs = new Map(records.runs.map((run) => [run.id, run]));
  for (const call of calls) {
    const entries = entriesOf.get(call.number) ?? [];
    entriesOf.delete(call.number);
    const byName = groupBy(entries, ({ name }) => name);
    const attempts = groupBy(modelCalls.get(call.number) ?? [], ({ model }) => model);
    for (const model of Object.keys(MODELS).filter((name) => byName.has(name) || attempts.has(name)))
      yield* modelProblems(call, model, byName.get(model) ?? [], attempts.get(model) ?? []);
    yield* toolProblems(call, byName.get("stamp") ?? [], toolCalls.get(call.number) ?? []);
    yield* replyProblems(call, entries, records);
    if (call.kind === "run") yield* runProblems(call, entries, runs.get(call.number));
  }
  for (const number of entriesOf.keys()) yield `The ledger has call ${number}, which nobody made.`;
  yield* limitProblems(records);
  yield* exportProblems(records);
  if (verified.holds > 0) yield `${verified.holds} holds are left.`;
  for (const problem of verified.problems) yield `ledger verify: ${problem}`;
  for (const output of records.crashes) yield `A node ended by itself:\n${output}`;
}

/** The books of a cluster that refuses everything balance, and its memory is flat. */
export const idlenessIn = ({ calls }) =>
  calls.filter(({ outcome }) => outcome === "served").length > calls.length / 2
    ? []
    : ["No more than half of the calls were served."];

export function describe({ calls, entries, runs, billed }, { nodes }) {
  const countsOf = (items, nameOf) =>
    new Counts([...groupBy(items, nameOf)].map(([name, all]) => [name, all.length]));
  const dollars = (items, amountOf) => `$${(Number(sumOf(items, amountOf)) / 1e9).toFixed(9)}`;
  const events = [...new Map(billed.map((event) => [event.id, event])).values()];
  const interrupted = new Set(entries.filter(({ status }) => status === "interrupted").map(({ id }) => id));
  const errors = new Counts();
  for (const node of nodes) for (const [message, count] of node.errors) errors.add(`"${message}"`, count);
  return {
    calls: `${calls.length.toLocaleString("en-US")}: ${String(countsOf(calls, ({ outcome }) => outcome))}`,
    entries: `${entries.length.toLocaleString("en-US")}: ${String(countsOf(entries, ({ status }) => status))}`,
    "served whole, but interrupted and free": calls.filter(
      ({ outcome, id }) => outcome === "served" && interrupted.has(id),
    ).length,
    runs: String(countsOf(runs, ({ stopReason }) => stopReason)),
    overage: dollars(entries, ({ paidFrom }) => paidFrom.overage),
    exported: `${dollars(events, ({ amount }) => amount)} in ${events.length} events, and ${billed.length - events.length} repeats`,
    "errors logged": String(errors),
  };
}
