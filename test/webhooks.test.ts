import { Webhook } from "standardwebhooks";
import { expect, test } from "vitest";
import { deliveries, startReceiver, untilSent } from "./support/billing.ts";
import { startGateway, totalBudget } from "./support/gateway.ts";
import { usageOf } from "./support/provider.ts";
import { serveFile } from "./support/tollway.ts";

const SECRET = `whsec_${Buffer.from("the webhook secret of the tests").toString("base64")}`;

/** Keeps the events that the standard's own library accepts. */
async function startHook(events, secret = SECRET) {
  const verifier = new Webhook(secret, secret === SECRET ? {} : { format: "raw" });
  const verified = [];
  const receiver = await startReceiver(({ body, headers }) => {
    verified.push(verifier.verify(body, headers));
    return [204];
  });
  return Object.assign(receiver, { verified, config: { url: `${receiver.url}/a-token`, secret, events } });
}

test("each entry is sent signed, under one id however often it is tried, and no redirect is followed", async () => {
  const [flaky, plain] = [await startHook(["entry.settled"]), await startHook(["entry.settled"], "any text")];
  const faults = [[307, {}, { location: plain.url }], "dropBefore"];
  flaky.fault = () => faults.shift();
  const { tollway, chat } = await startGateway({ webhooks: [flaky.config, plain.config] });
  await chat();
  await untilSent(tollway);

  const [data] = await tollway.entries();
  for (const hook of [flaky, plain])
    expect(hook.verified).toEqual([{ type: "entry.settled", timestamp: expect.any(String), data }]);
  expect([flaky.requests.length, plain.requests.length]).toEqual([3, 1]);
  expect(new Set(flaky.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(1);
  expect(JSON.stringify(await deliveries(tollway, "delivered")) + tollway.output.stdout).not.toContain(
    "a-token",
  );
});

test("each level is announced once, however many calls are refused, and across a restart", async () => {
  const hook = await startHook(["balance.threshold"]);
  const { tollway, chat, key } = await startGateway({
    answer: (call) => call.reply(usageOf(0, Math.min(1000, call.body.max_tokens))),
    webhooks: [hook.config],
    tenant: totalBudget("0.02"),
  });
  const statuses = [];
  for (let count = 0; count < 15; count++) statuses.push((await chat({ max_tokens: 1000 })).status);
  expect(statuses.slice(-3)).toEqual([402, 402, 402]);
  await tollway.kill("SIGTERM");
  const restarted = await serveFile(tollway.configFile);
  expect((await restarted.chat(key)).status).toBe(402);
  await untilSent(restarted);

  expect(hook.verified.map(({ data }) => data.level)).toEqual([50, 80, 100]);
  expect(hook.verified[0]).toMatchObject({
    type: "balance.threshold",
    data: { tenant: "acme", balance: "budget", per: "tenant", limit: "0.02", spent: "0.01", resetsAt: null },
  });
});
