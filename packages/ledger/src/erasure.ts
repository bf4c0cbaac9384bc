import { newId } from "@tollway/base";
import type { Database } from "@tollway/store";
import { ownerOf } from "./counters.ts";
import { renameInRollups } from "./reports/index.ts";

const ANONYMOUS = "erased";
const ALIAS = /^erased_[\da-z]{9}[\da-f]{20}$/;

/** What comes before a user's name in a webhook's payload. */
const NAMED_BY = ['"per":"user","subject":', '"user":'];

async function anonymize(database: Database, tenant: string, user: string): Promise<void> {
  // Random, so that nothing leads back to the name, and one for each user, so that sums by user still add up.
  const alias = newId(ANONYMOUS);
  await database.transaction(async (transaction) => {
    await transaction.lock([tenant]);
    for (const table of ["tollway_entries", "tollway_holds"]) {
      await transaction.run(`UPDATE ${table} SET user_id = ? WHERE tenant = ? AND user_id = ?`, [
        alias,
        tenant,
        user,
      ]);
    }
    const owner = ownerOf({ tenant, user, credential: "" }, { per: "user" });
    await transaction.run("DELETE FROM tollway_counters WHERE owner = ?", [owner]);
    for (const field of NAMED_BY) {
      await transaction.run(
        `UPDATE tollway_deliveries SET payload = replace(payload, ?, ?)
         WHERE status IN ('pending', 'failed', 'dismissed') AND tenant = ? AND payload IS NOT NULL`,
        [field + JSON.stringify(user), field + JSON.stringify(alias), tenant],
      );
    }
    await renameInRollups(transaction, tenant, user, alias);
  });
}

/** Takes a user's name, or every user's, out of a tenant's entries, and out of its calls that are in flight. */
export async function eraseFromLedger(database: Database, tenant: string, user?: string): Promise<void> {
  if (user !== undefined) return anonymize(database, tenant, user);
  // Whoever is given this id next must not inherit the credit.
  await database.transaction(async (transaction) => {
    await transaction.lock([tenant]);
    await transaction.run("UPDATE tollway_grants SET voided_at = ? WHERE tenant = ? AND voided_at IS NULL", [
      Date.now(),
      tenant,
    ]);
  });
  const rows = await database.all<{ user_id: string }>(
    `SELECT user_id FROM tollway_entries WHERE tenant = ? AND user_id IS NOT NULL
     UNION SELECT user_id FROM tollway_holds WHERE tenant = ? AND user_id IS NOT NULL`,
    [tenant, tenant],
  );
  // A user at a time, so that other tenants' calls are written in between.
  for (const { user_id } of rows) if (!ALIAS.test(user_id)) await anonymize(database, tenant, user_id);
}
