// Who calls. A few tenants have room for anything. The others have one tight limit each, and are replaced
// once they have used it up, so that some limit is being reached whenever a fault strikes.
import { until } from "./common.js";

const total = (limit, more) => [{ limit, period: "total", ...more }];
const included = (amount) => ({ amount, period: "total" });

const ROOMY = { tenant: { included: included("0.002"), overage: "unlimited", budgets: total("1000") } };
const ROOMY_TENANTS = 5;
const NEWCOMERS_STAY = "2m";

/** Each allows about 10 calls. `refusal` is what its callers must come to meet. */
export const TIGHT = {
  budget: { tenant: { budgets: total("0.001") }, refusal: "budget_exhausted" },
  "user-budget": { tenant: { budgets: total("0.0005", { per: "user" }) }, refusal: "budget_exhausted" },
  "key-budget": { key: { budgets: total("0.001") }, only: ["key", "pass"], refusal: "budget_exhausted" },
  "pass-budget": { pass: { budgets: total("0.001") }, only: ["pass"], refusal: "budget_exhausted" },
  "overage-cap": {
    tenant: { included: included("0.0003"), overage: "0.0004" },
    credit: "0.0003",
    refusal: "funds_exhausted",
  },
  prepaid: { tenant: { overage: "0" }, credit: "0.001", refusal: "funds_exhausted" },
  "requests-a-minute": { tenant: { rateLimits: { requestsPerMinute: 10 } }, refusal: "rate_limited" },
  "calls-at-once": { tenant: { rateLimits: { concurrent: 1 } }, refusal: "rate_limited" },
};

export async function signUpCustomers({ url, admin, product }) {
  const all = [];
  let tightOnes = 0;

  /** The faults strike these calls too. */
  const insist = (call) => until("a sign-up", () => call().catch(() => undefined), 250);

  async function makePass(key, fields) {
    const body = JSON.stringify({ expiresIn: "12h", ...fields });
    const headers = { authorization: `Bearer ${key}`, "content-type": "application/json" };
    return (await (await fetch(`${url}/v1/passes`, { method: "POST", headers, body })).json()).token;
  }

  async function signUp(id, kind, terms) {
    const path = `/tenants/${id}`;
    await insist(() => admin("PUT", path, { plan: "default", ...terms.tenant }));
    if (terms.credit)
      await insist(() => admin("POST", `${path}/credits`, { id: "gift", amount: terms.credit }));
    const { secret: key } = await insist(() => admin("POST", `${path}/keys`, { actAs: true, ...terms.key }));
    const pass = await insist(() => makePass(key, { user: "ann", ...terms.pass }));
    const customer = { id, kind, terms, refusals: 0, key, pass, jwt: await product.signIn(id, "bob") };
    all.push(customer);
    return customer;
  }

  const customers = {
    all,
    roomy: await Promise.all(
      Array.from({ length: ROOMY_TENANTS }, (_, at) => signUp(`roomy-${at}`, "roomy", ROOMY)),
    ),
    /** By kind. */
    tight: {},
    async replaceTight(kind) {
      customers.tight[kind] = await signUp(`${kind}-${++tightOnes}`, kind, TIGHT[kind]);
    },

    /** The headers of a call. A `newcomer` is a user who has not been seen before, with a credential to match. */
    async headersFor(customer, random, newcomer) {
      const way = random.oneOf(customer.terms.only ?? ["key", "key", "jwt", "pass"]);
      let secret = customer[way];
      if (newcomer && way === "jwt") secret = await product.signIn(customer.id, newcomer, NEWCOMERS_STAY);
      if (newcomer && way === "pass")
        secret = await insist(() =>
          makePass(customer.key, { user: newcomer, expiresIn: NEWCOMERS_STAY, budgets: total("1") }),
        );
      const user = newcomer ?? random.oneOf(["ann", "bob"]);
      return { authorization: `Bearer ${secret}`, ...(way === "key" && { "x-tollway-user": user }) };
    },
  };
  return customers;
}
