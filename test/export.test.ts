import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startProvider } from "./support/provider.ts";
import { expectExactBills } from "./support/billing-story.ts";
import { BILLING_KEY, deliveries, startOpenMeter, startStripe, untilSent } from "./support/billing.ts";
import { startGateway } from "./support/gateway.ts";
import { runCommand, serveFile, writeConfig } from "./support/tollway.ts";

test("what is billed equals the ledger's overage, through faults and a kill", () =>
  expectExactBills({ nodeCount: 1, kills: 1, seed: 1999 }));

test("a refused event is kept, holds up no other customer, and can be sent again", async () => {
  const openMeter = await startOpenMeter();
  openMeter.fault = ({ body }) =>
    body.includes("acme") ? [400, { detail: `not for ${BILLING_KEY}` }] : undefined;
  const { tollway, chat } = await startGateway({ billing: [openMeter.config] });
  const entry = (await chat()).headers["x-tollway-call-id"];
  await tollway.chat(await tollway.signUp("bolt"));
  await untilSent(tollway);
  expect(openMeter.billed("bolt")).toBe(50_000n);
  const [failed] = await deliveries(tollway, "failed");
  expect(failed).toMatchObject({
    entry,
    tenant: "acme",
    error: "HTTP 400: not for [key]",
    inDoubtSince: null,
  });
  expect(tollway.output.stdout).not.toContain(BILLING_KEY);

  openMeter.fault = () => undefined;
  const command = (...args) => runCommand(["deliveries", ...args, "--config", tollway.configFile]);
  expect((await command("list", "--status", "failed")).stdout).toContain(failed.id);
  expect(await command("retry", failed.id)).toMatchObject({ code: 0 });
  await untilSent(tollway);
  expect(openMeter.billed("acme")).toBe(50_000n);
  expect((await tollway.admin("POST", `/deliveries/${failed.id}/retry`)).status).toBe(409);
  expect((await tollway.admin("POST", "/deliveries/unknown/retry")).status).toBe(404);
});

test("a backlog waits out a bad key, and survives a new key and a new order in the config", async () => {
  const [stripe, openMeter] = [await startStripe("0.00001"), await startOpenMeter()];
  const billing = [{ ...stripe.config, apiKey: "a-revoked-key" }, openMeter.config];
  const { tollway, chat } = await startGateway({ billing, tenant: { billingId: "cus_a" } });
  await chat();
  await expect.poll(() => deliveries(tollway, "pending")).toMatchObject([{ error: "HTTP 401" }]);
  expect(openMeter.billed("cus_a")).toBe(50_000n);
  expect((await tollway.kill("SIGTERM")).stdout).not.toContain("a-revoked-key");

  const config = JSON.parse(readFileSync(tollway.configFile, "utf8"));
  writeFileSync(
    tollway.configFile,
    JSON.stringify({ ...config, billing: [openMeter.config, stripe.config] }),
  );
  await untilSent(await serveFile(tollway.configFile));
  expect(stripe.billed("cus_a")).toBe(5n);
  expect(openMeter.requests).toHaveLength(1);
});

test.each([
  [
    { billing: [{ type: "stripe", url: "http://127.0.0.1:9", apiKey: "k", eventName: "e", unit: 0 }] },
    "than 0",
  ],
  [{ billing: [1, 2].map(() => ({ type: "openmeter", url: "http://127.0.0.1:9" })) }, "repeats an earlier"],
  [{ billing: [{ type: "openmeter", url: "nowhere" }] }, "URL"],
  [
    { webhooks: [{ url: "http://127.0.0.1:9", secret: "whsec_not base64", events: ["run.ended"] }] },
    "base64",
  ],
])("check refuses %j", async (config, cause) => {
  const { code, stderr } = await runCommand(["check", "--config", await writeConfig(config)]);
  expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(cause) });
  expect(stderr).not.toContain("whsec_not");
});

test("a refund of overage that the billing system never took is held back", async () => {
  const billing = await startProvider((call) => call.json({ error: "no such customer" }, 400));
  const { tollway, chat } = await startGateway({ billing: [{ type: "openmeter", url: billing.url }] });
  const failed = async () => (await tollway.adminOk("GET", "/deliveries?status=failed")).data;
  const call = (await chat()).headers["x-tollway-call-id"];
  await expect.poll(failed).toHaveLength(1);
  await tollway.adminOk("POST", `/deliveries/${(await failed())[0].id}/dismiss`);

  await tollway.adminOk("POST", `/ledger/${call}/refund`, { id: "refund-1", reason: "asked" });
  expect(await failed()).toMatchObject([{ error: expect.stringContaining("has not taken") }]);
  expect(billing.calls).toHaveLength(1);
});
