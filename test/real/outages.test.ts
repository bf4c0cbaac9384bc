import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { emptyDatabase, tempFolder } from "../support/database.ts";
import { readUntil, startGateway, totalBudget } from "../support/gateway.ts";
import { findProgram } from "../support/programs.ts";
import { request } from "../support/tollway.ts";

/** With a stream in flight, takes the database away and brings it back. */
async function expectNothingLost(database, takeAway, bringBack) {
  const { tollway, provider, chat, begin } = await startGateway({ database, tenant: totalBudget(1) });
  expect((await chat()).status).toBe(200);
  provider.answer = () => {};
  const inFlight = begin({ stream: true });
  await expect.poll(() => provider.calls.length).toBe(2);
  provider.answer = (call) => call.reply();

  takeAway(tollway);
  expect(await chat()).toMatchObject({ status: 503, json: { error: { code: "unavailable" } } });
  await expect.poll(async () => (await request(`${tollway.url}/readyz`)).status).toBe(503);
  expect((await request(`${tollway.url}/healthz`)).status).toBe(200);
  expect(await tollway.admin("PUT", "/tenants/other", {})).toMatchObject({
    status: 503,
    json: { error: { code: "unavailable" } },
  });
  await provider.calls[1].reply();
  await readUntil(await inFlight.response, "[DONE]");
  expect(provider.calls).toHaveLength(2);

  bringBack(tollway);
  await expect.poll(async () => (await request(`${tollway.url}/readyz`)).status).toBe(200);
  expect((await chat()).status).toBe(200);
  await tollway.expectSettled();
  expect((await tollway.entries()).map(({ status, charge }) => `${status} ${charge}`)).toEqual(
    Array.from({ length: 3 }, () => "ok 0.00005"),
  );
}

test("a full disk refuses new calls and loses none", async () => {
  // A limit on the size of the process's files fails its writes as a full disk does, and needs no mount.
  const limitFiles = (bytes) => (tollway) =>
    execFileSync(findProgram("prlimit"), [`--pid=${tollway.pid}`, `--fsize=${bytes}:`], { env: {} });
  await expectNothingLost(join(tempFolder(), "tollway.db"), limitFiles(1), limitFiles("unlimited"));
});

test("a PostgreSQL that drops every connection refuses new calls and loses none", async () => {
  const url = new URL(await emptyDatabase());
  const databasePort = Number(url.port);
  const sockets = new Set();
  let isDown = false;
  const proxy = createServer((client) => {
    if (isDown) return void client.destroy();
    const server = connect(databasePort, "127.0.0.1");
    for (const socket of [client, server]) sockets.add(socket.on("error", () => {}));
    client.pipe(server).pipe(client);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  url.port = proxy.address().port;
  function cut() {
    isDown = true;
    for (const socket of sockets) socket.destroy();
  }
  onTestFinished(() => (cut(), void proxy.close()));
  await expectNothingLost(url.href, cut, () => (isDown = false));
});
