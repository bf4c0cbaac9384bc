import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { MODEL } from "../messages.js";
import { ROOT, startServer } from "../processes.js";

/** 200 tokens in at $1 a million and 200 out at $2, with 30% on top. */
export const CHARGE = "0.00078";
export const AMPLE = 1_000_000;
export const PLAN = {
  markup: "30%",
  included: { amount: 20, period: "month" },
  overage: AMPLE,
  budgets: [{ limit: AMPLE, period: "month" }],
};

const configFor = ({ port, folder, providerUrl }) => ({
  listen: `127.0.0.1:${port}`,
  database: join(folder, "tollway.db"),
  adminKey: randomUUID(),
  secret: "a secret that guards only the bench's own files",
  providers: {
    mock: { type: "openai", url: `${providerUrl}/v1`, apiKey: "key-of-the-mock", dialects: ["chat"] },
  },
  models: { [MODEL]: { provider: "mock", cost: { input: 1, output: 2 } } },
  plans: { pro: PLAN },
});

export const bearer = (secret) => ({ authorization: `Bearer ${secret}` });

export const serveCommand = (file, flags = []) => [
  process.execPath,
  ...flags,
  // A profile should name the files of the source.
  join(ROOT, "dist/server/src", flags.includes("--cpu-prof") ? "unbundled.js" : "bin.js"),
  "serve",
  "--config",
  file,
];

export const adminClient = (url, adminKey) => async (method, path, body) => {
  const response = await fetch(`${url}/admin/v1${path}`, {
    method,
    headers: { authorization: `Bearer ${adminKey}`, "content-type": "application/json" },
    ...(body && { body: JSON.stringify(body) }),
  });
  if (!response.ok) throw new Error(`Tollway refused ${method} ${path}: ${await response.text()}`);
  return response.json();
};

export async function* entriesOf(admin, after = "0") {
  while (after) {
    const page = await admin("GET", `/ledger?limit=1000&after=${after}`);
    yield* page.data;
    after = page.next;
  }
}

/** With `after`, only the later entries are checked, and the ledger is not verified, which would read them all. */
export async function ledgerProblems(admin, callIds, calls, rightCharge, after) {
  const { ok = true, holds, problems } = after ? {} : await admin("GET", "/ledger/verify");
  const unmatched = new Set(callIds);
  let [entries, wrong] = [0, 0];
  for await (const { id, status, estimated, charge } of entriesOf(admin, after)) {
    entries++;
    if (!unmatched.delete(id) || status !== "ok" || estimated || charge !== rightCharge) wrong++;
  }
  return [
    !ok && `The ledger does not verify: ${problems.join(" ")}`,
    entries !== calls && `The ledger has ${entries} entries for ${calls} calls that reached the provider.`,
    holds > 0 && `The ledger still has ${holds} holds.`,
    unmatched.size > 0 && `${unmatched.size} replies name a call that is not in the ledger.`,
    wrong > 0 && `${wrong} entries are not an answered call with the exact charge of ${rightCharge}.`,
  ].filter(Boolean);
}

/** The real command, with no tenant yet. `config` replaces keys of the usual one, and `after` is for `ledgerProblems`. */
export async function startTollway(
  { providerUrl, flags = [], limits, ...place },
  { config: changes, env, after } = {},
) {
  const config = { ...configFor({ ...place, providerUrl }), limits, ...changes };
  const file = join(place.folder, "tollway.json");
  writeFileSync(file, JSON.stringify(config));
  const server = await startServer(serveCommand(file, flags), { ...place, env });
  const admin = adminClient(server.url, config.adminKey);
  const startAgain = (more) => startServer(serveCommand(file), { ...place, onLine: undefined, ...more });
  const callIds = [];
  return {
    ...server,
    admin,
    configFile: file,
    database: config.database,
    startAgain,
    /** The headers of a new tenant that may cost the operator so much. Its charges have the markup on top. */
    async withBudget(dollars) {
      const budgets = [{ limit: (dollars * 1.3).toFixed(9), period: "month" }];
      await admin("PUT", "/tenants/short", { plan: "pro", budgets });
      return bearer((await admin("POST", "/tenants/short/keys", {})).secret);
    },
    onReply: (headers) => callIds.push(headers["x-tollway-call-id"]),
    // A new process reads only what was stored, and keeps the check out of the profile.
    async check(calls) {
      await server.stop();
      const restarted = await startAgain();
      return ledgerProblems(admin, callIds, calls, CHARGE, after).finally(() => restarted.stop());
    },
  };
}
