// Whether any tenant passed a limit, by the terms that it signed up with.
import { groupBy } from "./common.js";
import { nanosOf, sumOf } from "./prices.js";

function* moneyProblems({ id, terms }, entries) {
  const { tenant = {}, key, pass, credit = "0" } = terms;
  // A tenant with a key's or a pass's budget makes all its calls under that.
  for (const { limit, per } of [tenant, key, pass].flatMap((holder) => holder?.budgets ?? [])) {
    for (const [spender, own] of groupBy(entries, ({ user }) => (per ? `${user} of ${id}` : id))) {
      const spent = sumOf(own, ({ charge }) => charge);
      if (spent > nanosOf(limit))
        yield `${spender} was charged ${spent} billionths, past a budget of ${limit}.`;
    }
  }

  const funds = { included: tenant.included?.amount ?? "0", credit, overage: tenant.overage ?? "unlimited" };
  let paid = 0n;
  let notUsedUp;
  for (const [fund, size] of Object.entries(funds)) {
    const drawn = sumOf(entries, ({ paidFrom }) => paidFrom[fund]);
    paid += drawn;
    if (drawn > 0n && notUsedUp) yield `${id} drew on ${fund} before its ${notUsedUp} was used up.`;
    if (size === "unlimited") continue;
    if (drawn > nanosOf(size)) yield `${id} drew ${drawn} billionths of ${fund}, and had ${size}.`;
    if (drawn < nanosOf(size)) notUsedUp = fund;
  }
  if (paid !== sumOf(entries, ({ charge }) => charge))
    yield `The funds of ${id} did not pay what it was charged.`;
}

/** A call was let in some time between when it was sent and when the provider first saw it. */
function* paceProblems({ id }, perMinute, admitted) {
  const inOrder = admitted.toSorted((a, b) => a.seenAt - b.seenAt);
  for (const { sentAt: from } of admitted) {
    const since = inOrder.filter(({ sentAt }) => sentAt >= from);
    const over = since.findIndex(({ seenAt }, at) => at + 1 > perMinute * (1 + (seenAt - from) / 60_000));
    if (over >= 0) return yield `${id} got ${over + 1} calls through, faster than ${perMinute} a minute.`;
  }
}

/** A frozen node's calls stay open at the provider after they are taken over, so only `ok` ones count. */
function* crowdProblems({ id }, limit, entries, modelCalls) {
  const spans = entries
    .filter(({ kind, status }) => kind === "model" && status === "ok")
    .flatMap(({ tags }) => modelCalls.get(tags.number)?.at(-1) ?? []);
  const openAt = (time) => spans.filter(({ seenAt, doneAt }) => seenAt <= time && time < doneAt).length;
  if (spans.some(({ seenAt }) => openAt(seenAt) > limit)) yield `${id} had more than ${limit} calls at once.`;
}

export function* limitProblems({ customers, calls, entries, modelCalls, toolCalls }) {
  const entriesOf = groupBy(entries, ({ tenant }) => tenant);
  const callsOf = groupBy(calls, ({ customer }) => customer);
  const toolCallsOf = groupBy(toolCalls, ({ number }) => number);
  for (const customer of customers) {
    const own = entriesOf.get(customer.id) ?? [];
    yield* moneyProblems(customer, own);
    const { requestsPerMinute, concurrent } = customer.terms.tenant?.rateLimits ?? {};
    if (concurrent) yield* crowdProblems(customer, concurrent, own, modelCalls);
    if (!requestsPerMinute) continue;
    const admitted = (callsOf.get(customer) ?? []).flatMap(({ number, sentAt }) => {
      const [first] = modelCalls.get(number) ?? toolCallsOf.get(number) ?? [];
      return first ? [{ sentAt, seenAt: first.seenAt }] : [];
    });
    yield* paceProblems(customer, requestsPerMinute, admitted);
  }
}
