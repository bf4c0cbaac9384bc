import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { readUntil, startGateway, totalBudget } from "./support/gateway.ts";
import { configFor, startProvider, textChunk } from "./support/provider.ts";
import { request, serve, serveFile } from "./support/tollway.ts";

const KILLS = 20;
const CLIENTS = 24;

test("kill -9 under load, 20 times, loses no call and doubles none", { timeout: 300_000 }, async () => {
  const provider = await startProvider((call) => sleep(Number(call.body.user) % 7).then(() => call.reply()));
  let tollway = await serve(configFor(provider));
  const key = await tollway.signUp("acme", totalBudget(1000));
  const answeredWhole = new Set();
  let calls = 0;

  async function callUntilCutOff(server) {
    for (;;) {
      // The number goes to the provider in the body and to the ledger in a tag, so the two can be matched.
      const user = String(++calls);
      const stream = calls % 2 === 0;
      let received = "";
      try {
        const response = await fetch(`${server.url}/v1/chat/completions`, {
          method: "POST",
          headers: { authorization: `Bearer ${key}`, "x-tollway-tags": `call=${user}` },
          body: JSON.stringify({ model: "fast", messages: [], user, stream }),
        });
        for await (const chunk of response.body) received += Buffer.from(chunk).toString();
      } catch {
        return;
      } finally {
        if (received.includes(stream ? "[DONE]" : "total_tokens")) answeredWhole.add(user);
      }
    }
  }

  for (let kill = 0; kill < KILLS; kill++) {
    const killAt = provider.calls.length + 40 + kill * 3;
    const clients = Array.from({ length: CLIENTS }, () => callUntilCutOff(tollway));
    await expect.poll(() => provider.calls.length, { interval: 1 + kill }).toBeGreaterThan(killAt);
    await tollway.kill("SIGKILL");
    await Promise.all(clients);
    tollway = await serveFile(tollway.configFile);
    expect(await tollway.adminOk("GET", "/ledger/verify")).toMatchObject({ ok: true, holds: 0 });
  }

  const entries = await tollway.entries();
  const statusOf = new Map(entries.map(({ tags, status }) => [tags.call, status]));
  expect(statusOf.size).toBe(entries.length);
  expect(provider.calls.filter(({ body }) => !statusOf.has(body.user))).toEqual([]);
  expect([...answeredWhole].filter((call) => statusOf.get(call) !== "ok")).toEqual([]);

  const interrupted = entries.filter(({ status }) => status === "interrupted");
  expect(interrupted.length).toBeGreaterThan(0);
  expect(answeredWhole.size).toBeGreaterThan(KILLS);
  for (const entry of interrupted) {
    expect(entry).toMatchObject({
      tenant: "acme",
      estimated: true,
      charge: "0",
      cost: expect.not.stringMatching(/^0$/),
    });
  }
  const [{ spent, held }] = (await tollway.adminOk("GET", "/tenants/acme")).budgets;
  expect([Math.round(spent * 1e6), held]).toEqual([(entries.length - interrupted.length) * 50, "0"]);
});

test("SIGTERM lets calls finish, takes no new ones, and exits 0", async () => {
  const { provider, tollway, chat, begin } = await startGateway({ answer() {}, tenant: totalBudget(1) });
  const replies = Promise.all(Array.from({ length: 30 }, (_, at) => chat({ stream: at % 2 === 0 })));
  const leaver = begin({});
  await expect.poll(() => provider.calls.length).toBe(31);
  leaver.leave();

  const ended = tollway.kill("SIGTERM");
  await tollway.printed(/Draining/);
  const probe = await request(`${tollway.url}/readyz`).catch(() => ({ status: 503 }));
  expect(probe.status).toBe(503);
  await Promise.all(provider.calls.map((call) => call.reply()));
  expect((await replies).every(({ status, text }) => status === 200 && text.includes("stop"))).toBe(true);

  const { code, stdout } = await ended;
  expect(code).toBe(0);
  for (const line of stdout.trim().split("\n")) expect(JSON.parse(line)).toHaveProperty("level");
  const entries = await (await serveFile(tollway.configFile)).entries();
  expect(entries.map(({ charge }) => charge)).toEqual(Array.from({ length: 31 }, () => "0.00005"));
});

test("calls that outlast the shutdown's wait are ended, each with its entry", async () => {
  const answer = (call) => call.body.stream && call.events(textChunk("Hi"));
  const { provider, tollway, chat, begin } = await startGateway({
    answer,
    limits: { shutdownWait: "100ms" },
  });
  const unstreamed = chat();
  const incoming = await begin({ stream: true }).response;
  const told = readUntil(incoming, "shutting down");
  await readUntil(incoming, "Hi");
  await expect.poll(() => provider.calls.length).toBe(2);

  expect((await tollway.kill("SIGTERM")).code).toBe(0);
  expect(await unstreamed).toMatchObject({ status: 503, headers: { "x-tollway-error": "unavailable" } });
  await told;
  const entries = await (await serveFile(tollway.configFile)).entries();
  expect(entries.sort((a, b) => a.status.localeCompare(b.status))).toMatchObject([
    { status: "error", estimated: true, usage: { output: 1 } },
    { status: "interrupted", charge: "0" },
  ]);
});
