import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { MODEL } from "../messages.js";
import { ROOT, startServer } from "../processes.js";

/** 200 tokens in at $1 a million and 200 out at $2, with 30% on top. */
const CHARGE = "0.00078";

const config = ({ port, adminKey, providerUrl }) => ({
  listen: `127.0.0.1:${port}`,
  database: "tollway.db",
  adminKey,
  providers: { mock: { type: "openai", url: `${providerUrl}/v1`, apiKey: "key-of-the-mock" } },
  models: { [MODEL]: { provider: "mock", cost: { input: 1, output: 2 } } },
  plans: { pro: { markup: "30%", budgets: [{ limit: 1_000_000, period: "month" }] } },
});

export const serveCommand = (file, flags = []) => [
  process.execPath,
  ...flags,
  join(ROOT, "dist/server/src/bin.js"),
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

export async function ledgerProblems(admin, callIds, calls, rightCharge) {
  const { ok, entries, holds, problems } = await admin("GET", "/ledger/verify");
  const unmatched = new Set(callIds);
  let wrong = 0;
  for (let after = "0"; after;) {
    const page = await admin("GET", `/ledger?limit=1000&after=${after}`);
    for (const { id, status, estimated, charge } of page.data) {
      if (!unmatched.delete(id) || status !== "ok" || estimated || charge !== rightCharge) wrong++;
    }
    after = page.next;
  }
  return [
    !ok && `The ledger does not verify: ${problems.join(" ")}`,
    entries !== calls && `The ledger has ${entries} entries for ${calls} calls that reached the provider.`,
    holds > 0 && `The ledger still has ${holds} holds.`,
    unmatched.size > 0 && `${unmatched.size} replies name a call that is not in the ledger.`,
    wrong > 0 && `${wrong} entries are not an answered call with the exact charge of ${rightCharge}.`,
  ].filter(Boolean);
}

export const tollway = {
  title: "Tollway",
  async start({ providerUrl, profile, ...place }) {
    const adminKey = randomUUID();
    const file = join(place.folder, "tollway.json");
    writeFileSync(file, JSON.stringify(config({ port: place.port, adminKey, providerUrl })));
    const serve = (flags) => startServer(serveCommand(file, flags), place);

    const server = await serve(profile ? ["--cpu-prof", `--cpu-prof-dir=${profile}`] : []);
    const admin = adminClient(server.url, adminKey);
    await admin("PUT", "/tenants/acme", { plan: "pro" });
    const { secret } = await admin("POST", "/tenants/acme/keys", {});
    const callIds = [];

    return {
      ...server,
      headers: { authorization: `Bearer ${secret}` },
      onReply: (headers) => callIds.push(headers["x-tollway-call-id"]),
      // A new process reads only what was stored, and keeps the check out of the profile.
      async check(calls) {
        await server.stop();
        const restarted = await serve([]);
        return ledgerProblems(admin, callIds, calls, CHARGE).finally(() => restarted.stop());
      },
    };
  },
};
