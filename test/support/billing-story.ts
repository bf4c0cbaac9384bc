import { expect } from "vitest";
import { deliveries, nanosOf, seededFaults, startOpenMeter, startStripe, untilSent } from "./billing.ts";
import { configFor, startProvider, usageOf } from "./provider.ts";
import { serveFile, writeConfig } from "./tollway.ts";

// Two tenants share a customer, whose events must still go one at a time.
const CUSTOMERS = { acme: "cus_a", bolt: "cus_b", "bolt-labs": "cus_b", cask: "cus_c" };
const UNIT = "0.0007";

/** Calls and refunds go on while both billing systems fail at random, and a node is killed in mid-delivery. */
export async function expectExactBills({ nodeCount, kills, seed }) {
  const [stripe, openMeter] = [await startStripe(UNIT), await startOpenMeter()];
  const provider = await startProvider((call) =>
    call.reply(usageOf(7, 1 + ((provider.calls.length * 97) % 500))),
  );
  const plans = { default: { markup: "13%", included: { amount: "0.002", period: "total" }, overage: 100 } };
  const file = await writeConfig(configFor(provider, { plans, billing: [stripe.config, openMeter.config] }));
  const nodes = await Promise.all(Array.from({ length: nodeCount }, () => serveFile(file)));
  const keys = [];
  for (const [tenant, billingId] of Object.entries(CUSTOMERS))
    keys.push(await nodes[0].signUp(tenant, { billingId }));
  await nodes[0].adminOk("POST", "/tenants/acme/credits", { id: "top-up", amount: "0.001" });

  const [stripeFaults, openMeterFaults] = [seededFaults(seed), seededFaults(seed + 1)];
  openMeter.fault = openMeterFaults;
  const call = (at) => nodes[at % nodeCount].chat(keys[(at >> 1) % keys.length], { max_tokens: 500 });
  const calls = (count) => Array.from({ length: count }, (_, at) => call(at));

  for (let round = 0; round < kills; round++) {
    stripe.fault = stripeFaults;
    const replies = await Promise.all(calls(48));
    for (const { headers } of replies.slice(-6)) {
      const id = headers["x-tollway-call-id"];
      await nodes[0].adminOk("POST", `/ledger/${id}/refund`, { id: `back-${id}`, reason: "goodwill" });
    }
    // The kill comes when Stripe has recorded an event and has not yet said so.
    const recorded = new Promise((resolve) => (stripe.fault = () => (resolve(), "hangAfter")));
    const cutShort = Promise.allSettled(calls(16));
    await recorded;
    await nodes[round % nodeCount].kill("SIGKILL");
    stripe.fault = stripeFaults;
    await cutShort;
    nodes[round % nodeCount] = await serveFile(file);
  }
  await Promise.all(calls(48));
  const [tollway] = nodes;
  await tollway.expectSettled();
  await untilSent(tollway);
  expect(await deliveries(tollway, "failed")).toEqual([]);

  const overages = (await tollway.entries())
    .map(({ id, tenant, paidFrom }) => ({ id, tenant, value: nanosOf(paidFrom.overage) }))
    .filter(({ value }) => value !== 0n);
  expect(overages.some(({ value }) => value < 0n)).toBe(true);
  const byId = (a, b) => a.id.localeCompare(b.id);
  expect(openMeter.events.toSorted(byId)).toEqual(
    overages.map(({ id, tenant, value }) => ({ id, customer: CUSTOMERS[tenant], value })).toSorted(byId),
  );

  const owed = {};
  for (const [tenant, customer] of Object.entries(CUSTOMERS)) {
    const nanos = overages
      .filter((each) => each.tenant === tenant)
      .reduce((sum, { value }) => sum + value, 0n);
    owed[customer] = (owed[customer] ?? 0n) + nanos / nanosOf(UNIT);
  }
  for (const [customer, units] of Object.entries(owed)) expect(stripe.billed(customer)).toBe(units);
  expect(stripe.overlaps).toBe(0);
  // Every repeat was the same request, and there were some.
  expect(new Set(stripe.requests.map(({ body }) => body)).size).toBe(stripe.events.length);
  expect(stripe.requests.length).toBeGreaterThan(stripe.events.length);
}
