// Backup, restore, migrations and pruning, through the real command.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { openDatabase } from "../packages/store/src/index.ts";
import { deliveries, startStripe, untilSent } from "./support/billing.ts";
import { emptyDatabase, tempFolder } from "./support/database.ts";
import { configFor, startProvider } from "./support/provider.ts";
import { standingClock } from "./support/standing-clock.ts";
import { runCommand, serveFile, writeConfig } from "./support/tollway.ts";

test("a backup taken under load restores to a sound ledger that bills nothing twice", async () => {
  const provider = await startProvider((call) => call.body.user === "slow" || call.reply());
  const stripe = await startStripe("0.00001");
  stripe.fault = () => [401, {}];
  const config = configFor(provider, { billing: [stripe.config] });
  const configFile = await writeConfig(config);
  const nodes = await Promise.all([serveFile(configFile), serveFile(configFile)]);
  const key = await nodes[0].signUp("acme", {
    billingId: "cus_acme",
    budgets: [{ limit: 100, period: "total" }],
  });
  const answered = [];
  async function call(node, fields) {
    const { status, headers } = await node.chat(key, { max_tokens: 100, ...fields });
    expect(status).toBe(200);
    answered.push(headers["x-tollway-call-id"]);
  }
  call(nodes[0], { user: "slow" }).catch(() => {});
  await expect.poll(() => provider.calls.length).toBe(1);
  await Promise.all(nodes.map((node) => call(node)));

  const [file, before] = [join(tempFolder(), "backup.db"), [...answered]];
  const backingUp = runCommand(["database", "backup", file, "--config", configFile]);
  let backup;
  while (!(backup = await Promise.race([backingUp, sleep(40)])))
    await Promise.all(nodes.map((node) => call(node)));
  expect(backup, backup.stderr).toMatchObject({
    code: 0,
    stdout: expect.stringContaining("The ledger is ok"),
  });
  await call(nodes[0]);
  await Promise.all(nodes.map((node) => node.kill("SIGKILL")));

  const location = await emptyDatabase();
  const restoredFile = await writeConfig({ ...config, database: location });
  const restore = await runCommand(["database", "restore", file, "--config", restoredFile]);
  expect(restore, restore.stderr).toMatchObject({ code: 0, stdout: expect.stringContaining("In doubt") });

  // Two days on, Stripe would not recognise a repeat of what was sent after the backup.
  const sent = stripe.requests.length;
  const { env } = standingClock(new Date(Date.now() + 2 * 86_400_000).toISOString());
  const database = await openDatabase(location, []);
  const change = (sql) => database.transaction((transaction) => transaction.run(sql));
  await change("UPDATE tollway_deliveries SET due_at = 0");
  await change("DELETE FROM tollway_delivery_claims");
  await change("INSERT INTO tollway_passes VALUES ('old', 'acme', '', '{}', 1)");
  await change("INSERT INTO tollway_sessions VALUES ('old', '', 1)");
  await change("INSERT INTO tollway_counters VALUES ('old', 1, 0, 0, 0)");
  const restored = await serveFile(restoredFile, { env });
  const unpruned = `SELECT hash FROM tollway_passes UNION SELECT hash FROM tollway_sessions
    UNION SELECT owner FROM tollway_counters WHERE ends_at = 1`;
  await expect.poll(() => database.all(unpruned)).toEqual([]);
  await restored.expectSettled();
  const entries = await restored.entries();
  const ids = entries.filter(({ status }) => status === "ok").map(({ id }) => id);
  expect(ids).toEqual(expect.arrayContaining(before));
  expect(answered.slice(0, -1)).toEqual(expect.arrayContaining(ids));
  expect(entries).toContainEqual(expect.objectContaining({ status: "interrupted", charge: "0" }));
  await untilSent(restored);
  expect([(await deliveries(restored, "failed")).length, stripe.requests.length]).toEqual([ids.length, sent]);
  await call(restored);
  expect((await restored.entries()).at(-1).id).toBe(answered.at(-1));

  await change("INSERT INTO tollway_schema (part, version) VALUES ('sundials', 1)");
  await database.close();
  expect(await runCommand(["serve", "--config", restoredFile])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(
      /^The .* cannot be opened: it was written by a newer Tollway .*sundials.* Upgrade Tollway.\n$/,
    ),
  });
});
