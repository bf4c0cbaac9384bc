// Thousands of tenants with a key each. They are copies of one, since the admin API would take a commit for every row.
import { accountsSchema, hashSecret, newSecret } from "../dist/accounts/src/index.js";
import { openDatabase } from "../dist/store/src/index.js";
import { bearer } from "./proxies/tollway.js";

const MODEL_TENANT = "original";

async function copyRow(transaction, name, column, changes) {
  const [row] = await transaction.all(`SELECT * FROM ${name} WHERE ${column} = ?`, [MODEL_TENANT]);
  const rows = changes.map((changed) => Object.values({ ...row, ...changed }));
  await transaction.insert({ name, columns: Object.keys(row) }, rows);
}

export async function withManyTenants(server, count) {
  await server.admin("PUT", `/tenants/${MODEL_TENANT}`, { plan: "pro" });
  const key = await server.admin("POST", `/tenants/${MODEL_TENANT}/keys`, {});
  const secrets = Array.from({ length: count }, () => newSecret("tw"));
  const tenants = secrets.map((_, at) => ({ id: `tenant-${at}` }));
  const keys = secrets.map((secret, at) => ({
    id: key.id + at,
    tenant: tenants[at].id,
    hash: hashSecret(secret),
  }));

  const database = await openDatabase(server.database, [accountsSchema]);
  await database.transaction(async (transaction) => {
    await copyRow(transaction, "tollway_tenants", "id", tenants);
    await copyRow(transaction, "tollway_keys", "tenant", keys);
  });
  await database.close();
  return { ...server, callers: secrets.map(bearer) };
}
