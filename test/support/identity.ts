import { readFileSync } from "node:fs";
import { expect } from "vitest";
import { openDatabase } from "../../packages/store/src/index.ts";
import { onPostgres } from "./database.ts";
import { startIssuer } from "./issuer.ts";
import { scriptedConfig } from "./scripted.ts";
import { request, serve } from "./tollway.ts";

const plans = {
  default: { included: { amount: 1 } },
  pro: { included: { amount: 20 }, overage: 50 },
  capped: { budgets: [{ limit: 5, period: "month" }] },
  open: {},
  watched: {
    budgets: [
      { limit: 5, period: "month", enforce: false },
      { limit: 1, period: "day", per: "user" },
    ],
  },
};

export const me = (server, key, headers = {}) => request(`${server.url}/v1/me`, { key, headers });

export function expectRefusal(reply, status, code, cause = "") {
  expect(reply, reply.text).toMatchObject({
    status,
    headers: { "x-tollway-error": code },
    json: { error: { code } },
  });
  expect(reply.json.error.message).toContain(cause);
}

/** A server that trusts a new issuer. `jwt` changes that issuer's config. */
export async function serveWithIssuer({ jwt, ...config } = {}, files = {}) {
  const issuer = await startIssuer();
  const auth = { jwt: [{ ...issuer.config, ...jwt }] };
  const server = await serve(scriptedConfig({ plans, auth, ...config }), files);
  const askForPass = (key, body = {}, headers = {}) =>
    request(`${server.url}/v1/passes`, { key, body, headers });
  async function passFrom(key, body, headers) {
    const reply = await askForPass(key, body, headers);
    expect(reply.status, reply.text).toBe(201);
    return reply.json.token;
  }
  return { issuer, server, askForPass, passFrom };
}

export async function queryDatabase({ configFile }, sql) {
  const database = await openDatabase(JSON.parse(readFileSync(configFile, "utf8")).database, []);
  return database.all(sql).finally(() => database.close());
}

/** Every row of every table, as text. */
export async function allRows(server) {
  const tables = await queryDatabase(
    server,
    onPostgres
      ? "SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public'"
      : "SELECT name FROM sqlite_master WHERE type = 'table'",
  );
  const rows = [];
  for (const { name } of tables) rows.push(...(await queryDatabase(server, `SELECT * FROM ${name}`)));
  return rows.map((row) => Object.values(row).join()).join("\n");
}
