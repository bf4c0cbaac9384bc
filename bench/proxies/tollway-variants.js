// Tollway as shipped, and with one thing changed at a time. Each is a process and a database of its own.
import { startProduct } from "../../soak/product.js";
import { largeLedger } from "../large-ledger.js";
import { withManyTenants } from "../many-tenants.js";
import { startPostgres } from "../postgres.js";
import { slowDiskEnv } from "../slow-disk.js";
import { AMPLE, bearer, PLAN, startTollway } from "./tollway.js";

const HANDFUL = 8;

const HOT_TERMS = {
  included: null,
  overage: 0,
  budgets: [...PLAN.budgets, { limit: AMPLE, period: "day" }, { limit: AMPLE, period: "day", per: "user" }],
  rateLimits: { requestsPerMinute: 10_000_000, tokensPerMinute: 1_000_000_000, concurrent: 10_000 },
};
const HOT_USERS = 50;

/** Resolves with the headers of a new key. */
async function signUp({ admin }, tenant, terms, key = {}) {
  await admin("PUT", `/tenants/${tenant}`, { plan: "pro", ...terms });
  return bearer((await admin("POST", `/tenants/${tenant}/keys`, key)).secret);
}

/** `credentialOf(key, tenant)` gives the headers that a tenant calls with. */
async function withTenants(server, credentialOf = (key) => key) {
  const tenants = Array.from({ length: HANDFUL }, (_, at) => `tenant-${at}`);
  const callers = await Promise.all(tenants.map(async (id) => credentialOf(await signUp(server, id), id)));
  return { ...server, callers };
}

async function withJwts(place) {
  const product = await startProduct();
  const server = await startTollway(place, { config: { auth: product.config.auth } });
  return withTenants(server, async (_, tenant) => bearer(await product.signIn(tenant, "ann")));
}

async function withPasses(place) {
  const server = await startTollway(place);
  const body = JSON.stringify({ expiresIn: "12h", budgets: [{ limit: AMPLE, period: "total" }] });
  return withTenants(server, async (key) => {
    const headers = { ...key, "content-type": "application/json" };
    const response = await fetch(`${server.url}/v1/passes`, { method: "POST", headers, body });
    return bearer((await response.json()).token);
  });
}

export async function withHotTenant(server) {
  const key = await signUp(server, "hot", HOT_TERMS, { actAs: true });
  await server.admin("POST", "/tenants/hot/credits", { id: "prepaid", amount: AMPLE });
  const callers = Array.from({ length: HOT_USERS }, (_, at) => ({ ...key, "x-tollway-user": `user-${at}` }));
  return { ...server, callers };
}

async function onPostgres(place) {
  const { url, pid, version } = await startPostgres();
  const server = await withTenants(await startTollway(place, { config: { database: url } }));
  return { ...server, databasePid: pid, version };
}

async function onLargeLedger(place) {
  const { file, lastSeq } = await largeLedger(place.entries);
  return withTenants(await startTollway(place, { config: { database: file }, after: lastSeq }));
}

const variant = (title, start, more) => ({ title, start, isTollway: true, ...more });

export const tollwayVariants = {
  tollway: variant("Tollway", async (place) => withTenants(await startTollway(place))),
  jwt: variant("Tollway, JWTs", withJwts),
  pass: variant("Tollway, passes", withPasses),
  tenants: variant("Tollway, 10,000 tenants", async (place) =>
    withManyTenants(await startTollway(place), 10_000),
  ),
  hot: variant("Tollway, one hot tenant", async (place) => withHotTenant(await startTollway(place))),
  postgres: variant("Tollway on PostgreSQL", onPostgres, { isOptional: true }),
  ledger: variant("Tollway, large ledger", onLargeLedger),
  "slow-disk": variant(
    "Tollway, slow disk",
    async (place) => withTenants(await startTollway(place, { env: slowDiskEnv(place.folder) })),
    { isOptional: true },
  ),
};
