import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "./support/database.ts";
import { startGateway, totalBudget } from "./support/gateway.ts";
import { startProvider } from "./support/provider.ts";
import { request, serveFile } from "./support/tollway.ts";

const OWN_KEY = "sk-tenant-canary-0123456789";
const PATH = "/tenants/acme/providers/mine";
const LOOPBACK = { allow: ["127.0.0.1"] };

const settingsFor = (url, fields = {}) => ({
  type: "openai",
  url,
  apiKey: OWN_KEY,
  models: { fast: { model: "theirs" } },
  ...fields,
});

async function restartWith(tollway, changes) {
  await tollway.kill("SIGTERM");
  writeFileSync(
    tollway.configFile,
    JSON.stringify({ ...JSON.parse(readFileSync(tollway.configFile, "utf8")), ...changes }),
  );
  return serveFile(tollway.configFile);
}

test("a tenant's own model takes the operator's place for that tenant alone, metered and not charged", async () => {
  const own = await startProvider();
  const tenant = { ...totalBudget(0), markup: "30%", charges: { fast: { input: 9, output: 9 } } };
  const { tollway, provider, chat } = await startGateway({ egress: LOOPBACK, tenant });
  await tollway.adminOk("PUT", PATH, settingsFor(own.url));

  expect(await chat()).toMatchObject({ status: 200, headers: { "x-tollway-charge": "0" } });
  expect(own.calls).toMatchObject([
    { body: { model: "theirs" }, headers: { authorization: `Bearer ${OWN_KEY}` } },
  ]);
  expect(await tollway.entries()).toMatchObject([
    { provider: "mine", usage: { input: 10, output: 20 }, cost: "0", charge: "0" },
  ]);

  own.answer = (call) => call.json({ error: { message: "Down" } }, 503, { "x-should-retry": "false" });
  expect((await chat()).status).toBe(503);
  expect(provider.calls).toEqual([]);
  expect((await tollway.chat(await tollway.signUp("other"))).headers["x-tollway-charge"]).toBe("0.00005");

  await tollway.adminOk("DELETE", PATH);
  expect((await chat()).status).toBe(402);
  expect(own.calls).toHaveLength(2);
});

test("its key is never shown or stored in the clear, and survives a rotation of the secret", async () => {
  const own = await startProvider((call) => call.json({ error: { message: `Bad ${OWN_KEY}` } }, 400));
  const database = join(tempFolder(), "tollway.db");
  const { tollway, key, chat } = await startGateway({ egress: LOOPBACK, database, logLevel: "debug" });
  const seen = [
    await tollway.adminOk(
      "PUT",
      PATH,
      settingsFor(`${own.url}?key=${OWN_KEY}`, { headers: { "x-key": OWN_KEY } }),
    ),
    await tollway.adminOk("GET", "/tenants/acme/providers"),
    await tollway.adminOk("GET", "/tenants/acme"),
    await tollway.adminOk("GET", "/audit"),
    await chat(),
    tollway.output,
    ...readdirSync(dirname(database)).map((file) => readFileSync(join(dirname(database), file), "latin1")),
  ];
  expect(JSON.stringify(seen)).not.toContain(OWN_KEY);

  own.answer = (call) => call.reply();
  const rotated = await restartWith(await restartWith(tollway, { secret: ["newer", "secret"] }), {
    secret: "newer",
  });
  expect((await rotated.chat(key)).status).toBe(200);
  const lost = await restartWith(rotated, { secret: "unrelated" });
  expect(await lost.chat(key)).toMatchObject({
    status: 503,
    json: { error: { message: expect.stringContaining("set again") } },
  });
});

test("a private address is refused when it is set and when it is connected to, and no redirect is followed", async () => {
  const [own, elsewhere] = [await startProvider(), await startProvider()];
  const { tollway, key, chat } = await startGateway({ egress: LOOPBACK });
  await tollway.adminOk("PUT", PATH, settingsFor(own.url));
  own.answer = ({ response }) =>
    response.writeHead(307, { location: `${elsewhere.url}/chat/completions` }).end();
  expect((await chat()).status).toBe(502);

  const strict = await restartWith(tollway, { egress: {} });
  expect((await strict.chat(key)).text).toContain("EGRESS_REFUSED");
  expect(await strict.admin("PUT", PATH, settingsFor(own.url))).toMatchObject({
    status: 400,
    text: expect.stringContaining("egress.allow"),
  });
  await strict.adminOk("PUT", PATH, settingsFor(own.url.replace("127.0.0.1", "localhost")));
  expect((await strict.chat(key)).text).toContain("EGRESS_REFUSED");
  expect([own.calls.length, elsewhere.calls.length]).toEqual([1, 0]);
});

test("it cannot reach the operator's proxy, files or prices, nor claim another tenant's stored response", async () => {
  const stored = (call) =>
    call.json({
      id: "resp_theirs",
      status: "completed",
      output: [],
      usage: { input_tokens: 1, output_tokens: 1 },
    });
  const own = await startProvider(stored);
  const { tollway, key, provider } = await startGateway({
    egress: LOOPBACK,
    answer: stored,
    providerFields: { type: "openai" },
  });
  for (const fields of [
    { proxy: own.url },
    { ca: "ca.pem" },
    { type: "test" },
    { models: { fast: { fallbacks: ["fast"] } } },
  ]) {
    expect((await tollway.admin("PUT", PATH, settingsFor(own.url, fields))).status).toBe(400);
  }

  const respond = (credential, body) =>
    request(`${tollway.url}/v1/responses`, { key: credential, body: { input: "Hi", ...body } });
  await respond(await tollway.signUp("other"), { model: "fast" });
  await tollway.adminOk("PUT", "/tenants/acme/providers/mock", settingsFor(own.url, { models: { own: {} } }));
  expect((await respond(key, { model: "own" })).status).toBe(200);
  expect((await request(`${tollway.url}/v1/responses/resp_theirs`, { key })).status).toBe(404);
  expect((await respond(key, { model: "fast", previous_response_id: "resp_theirs" })).status).toBe(403);
  expect(provider.calls).toHaveLength(1);
});

test("a change reaches another node, and erasing the tenant takes its providers with it", async () => {
  const own = await startProvider();
  const { tollway, key } = await startGateway({ egress: LOOPBACK });
  const second = await serveFile(tollway.configFile);
  const listed = async (credential) =>
    (await request(`${second.url}/v1/models`, { key: credential })).json.data.map(({ id }) => id);
  expect(await listed(key)).toEqual(["fast"]);
  await tollway.adminOk("PUT", PATH, settingsFor(own.url, { models: { own: {} } }));
  await expect.poll(() => listed(key)).toEqual(["fast", "own"]);

  await tollway.adminOk("DELETE", "/tenants/acme");
  const returned = await tollway.signUp("acme");
  await expect.poll(() => listed(returned).catch(() => [])).toEqual(["fast"]);
});
