// Clients that keep calling through nginx. The seed decides each call; only their timing is left to chance.
import { setTimeout as sleep } from "node:timers/promises";
import { Agent } from "undici";
import { MIX, send } from "./calls.js";
import { Counts, seeded, until } from "./common.js";
import { signUpCustomers, TIGHT } from "./customers.js";

/** In a thousand calls. `silence` never begins its reply, `hang` stops in it, and `overrun` ignores the cap. */
export const FATES = {
  served: 935,
  refusal: 10,
  busy: 10,
  outage: 15,
  reset: 15,
  silence: 4,
  hang: 4,
  overrun: 7,
};
const LEAVING_PERCENT = 4;
/** A tight tenant's calls come in bursts, so that they race for its last money on several nodes. */
const BURST = 4;
const REFUSALS_A_TENANT = 4;
const BACK_OFF_MS = 500;

/**
 * With `isRough`, the provider fails, clients leave and limits are reached. Without it, every call should be served.
 * With `hasNewcomers`, each call of a roomy tenant is a new user's, and the few tight tenants stay:
 * an admin's change makes a node forget its callers, which would hide their growth.
 */
export async function startLoad(cluster, { seed, rate, clients, mix = MIX, isRough, hasNewcomers }) {
  const customers = await signUpCustomers(cluster);
  if (isRough) await Promise.all(Object.keys(TIGHT).map((kind) => customers.replaceTight(kind)));
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  /** Those that have ended. */
  const calls = [];
  /** What they have covered: each kind that was served, each limit that refused, each way of leaving. */
  const covered = new Counts();
  let [planned, occupations, nextAt, isStopped] = [0, 0, 0, false];

  function plan(number) {
    const burst = seeded(seed, "burst", Math.floor(number / BURST));
    const random = seeded(seed, "call", number);
    const isTight = isRough && burst.below(100) < (hasNewcomers ? 5 : 35);
    const customer = isTight
      ? customers.tight[burst.oneOf(Object.keys(TIGHT))]
      : random.oneOf(customers.roomy);
    let kind = random.weighted(mix);
    // A run would wait out a rate limit, and the trial with it.
    if (kind === "run" && customer.terms.tenant?.rateLimits) kind = "tool";
    const isStream = kind.includes(" to ") && random.below(2) === 0;
    const isDisturbed = isRough && kind !== "run";
    const fate = isDisturbed ? random.weighted(FATES) : "served";
    const mayLeave = isDisturbed && random.below(100) < LEAVING_PERCENT;
    const leaves = mayLeave ? (isStream && random.below(2) ? "midway" : random.below(30)) : undefined;
    return { number: String(number), customer, kind, isStream, fate, leaves };
  }

  async function make(call, origin) {
    const { number, customer, kind } = call;
    const newcomer = hasNewcomers && customer.kind === "roomy" ? `user-${number}` : undefined;
    const credentials = await customers.headersFor(customer, seeded(seed, "caller", number), newcomer);
    call.sentAt = performance.now();
    const { outcome } = Object.assign(call, await send(dispatcher, origin, call, credentials));
    calls.push(call);
    if (outcome === "served") covered.add(`served: ${kind}`);
    if (outcome === customer.terms.refusal) {
      covered.add(`limit: ${customer.kind}`);
      if (!hasNewcomers && ++customer.refusals === REFUSALS_A_TENANT)
        await customers.replaceTight(customer.kind);
    }
    if (outcome === "left")
      covered.add(call.leaves === "midway" ? "client: leaves midway" : "client: leaves early");
    return outcome;
  }

  async function client() {
    while (!isStopped) {
      const number = ++planned;
      if (number % BURST === 0) nextAt = Math.max(nextAt + (BURST * 1000) / rate, performance.now());
      await sleep(Math.max(0, nextAt - performance.now()));
      const outcome = await make(plan(number), cluster.url);
      if (outcome === "unavailable" || outcome === "status 502") await sleep(BACK_OFF_MS);
    }
  }

  const working = Array.from({ length: clients }, client);
  return {
    calls,
    covered,
    customers: customers.all,

    /** Sends a stream or a run straight to a node. Resolves once the provider is stalling it, or it has failed. */
    async stall(node, kind) {
      const number = `0${++occupations}`;
      const call = { number, customer: customers.roomy[0], kind, isStream: kind !== "run", fate: "stall" };
      working.push(make(call, node.url));
      const hasFailed = () => call.outcome && call.outcome !== "served";
      await until(
        `a call to stall on ${node.name}`,
        () => cluster.provider.isStalling(number) || hasFailed(),
        10,
      );
      return hasFailed() ? undefined : number;
    },

    async stop() {
      isStopped = true;
      await Promise.all(working);
      await dispatcher.close();
    },
  };
}
