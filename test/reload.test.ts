import { writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { text as readAll } from "node:stream/consumers";
import { expect, test } from "vitest";
import { startReceiver } from "./support/billing.ts";
import { startGateway, totalBudget } from "./support/gateway.ts";
import { startIssuer } from "./support/issuer.ts";
import { connectMcp } from "./support/mcp.ts";
import { configFor, finishChunk, startProvider, textChunk, usageOf } from "./support/provider.ts";
import { logOf, nextCall, RELOADED, reloaderOf } from "./support/reload.ts";
import { followScript, replyWith, script } from "./support/runs.ts";
import { ADMIN_KEY, request, serve, startCommand, writeConfig } from "./support/tollway.ts";
import { isRunning, STDIO_SERVER } from "./support/upstream.ts";

const local = (env = {}) => ({ mcp: { command: "node", args: [STDIO_SERVER, "legacy"], env } });
const moduleOf = (name, run) => `export default [{ name: "${name}", effect: "read", run: ${run} }];`;
const isReloadOk = async ({ url }, key = ADMIN_KEY) =>
  /^tollway_config_reload_ok (\d)/m.exec((await request(`${url}/metrics`, { key })).text)[1] === "1";

test("calls in flight end under the old config, and the rest get the new one", async () => {
  const [issuer, next, hook] = [await startIssuer(), await startProvider(), await startReceiver(() => [204])];
  const { tollway, provider, key, begin, chat } = await startGateway({
    plans: { default: totalBudget(1), tight: totalBudget(0.003) },
    auth: { jwt: [issuer.config] },
  });
  const reload = reloaderOf(tollway);
  const token = issuer.token();
  const me = (credential) => request(`${tollway.url}/v1/me`, { key: credential });
  expect((await me(token)).status).toBe(200);

  const streaming = nextCall(provider);
  const stream = begin({ stream: true, max_tokens: 100 });
  const streamed = await streaming;
  const hungUp = new Promise((resolve) => streamed.response.socket.on("close", resolve));
  await streamed.events(textChunk("Before"));

  // The second call can have its money only when the first has ended, or the budget has grown.
  const tight = await tollway.signUp("tight", { plan: "tight" });
  const holding = nextCall(provider);
  const holder = tollway.chat(tight, { max_tokens: 1000 });
  const held = await holding;
  const waiter = tollway.chat(tight, { max_tokens: 1000 });

  const stepping = nextCall(provider);
  await request(`${tollway.url}/v1/runs`, { key, body: { id: "r", goal: script([]), model: "fast" } });
  const step = await stepping;

  const origin = "https://app.example.com";
  const changes = {
    ...configFor(next, {
      providerFields: { apiKey: "${KEY}" },
      modelFields: { cost: { input: 10, output: 20 } },
    }),
    plans: { default: totalBudget(2), tight: totalBudget(1) },
    auth: {},
    cors: { origins: [origin] },
    webhooks: [{ url: hook.url, secret: "s", events: ["entry.settled"] }],
    adminKey: ["a-newer-admin-key-of-the-tests", ADMIN_KEY],
    readKey: "the-read-key-of-the-tests",
    logLevel: "debug",
  };
  expect(await reload(changes, { ".env": "KEY=from-the-dotenv" })).toBe(RELOADED);

  expect((await waiter).status).toBe(200);
  const reply = await chat({}, { headers: { origin } });
  expect(reply.headers).toMatchObject({
    "x-tollway-charge": "0.0005",
    "access-control-allow-origin": origin,
  });
  expect(next.calls.at(-1).headers.authorization).toBe("Bearer from-the-dotenv");
  expect([(await me(key)).json.budgets[0].limit, (await me(token)).status]).toEqual(["2", 401]);
  expect(await isReloadOk(tollway, changes.readKey)).toBe(true);

  await held.reply();
  expect((await holder).headers["x-tollway-charge"]).toBe("0.00005");
  next.answer = followScript;
  await replyWith(step, { calls: [["nothing"]] });
  const run = async () => (await request(`${tollway.url}/v1/runs/r`, { key })).json;
  // 100 tokens in and 10 out, at the old price and then at the new.
  await expect.poll(run).toMatchObject({ stopReason: "done", charge: "0.00132" });
  await streamed.events(textChunk("After"), finishChunk, { choices: [], usage: usageOf(10, 20) }, "[DONE]");
  streamed.response.end();
  expect(await readAll(await stream.response)).toMatch(/Before.*After.*\[DONE]/s);
  await hungUp;

  const entries = await tollway.entries();
  expect(entries.at(-1)).toMatchObject({ status: "ok", charge: "0.00005" });
  await expect.poll(() => hook.requests.length).toBe(entries.length);
  expect(logOf(tollway, "Settled a call")).toHaveLength(entries.length);
  await tollway.expectSettled();

  const lastStep = nextCall(next);
  await request(`${tollway.url}/v1/runs`, { key, body: { id: "long", goal: script([]), model: "fast" } });
  const unanswered = await lastStep;
  const watching = await fetch(`${tollway.url}/admin/v1/tenants/acme/runs/long/events`, {
    headers: { authorization: `Bearer ${ADMIN_KEY}` },
  });
  expect(await reload({ adminKey: changes.adminKey[0], limits: { requestBytes: 10 } })).toBe(RELOADED);
  await replyWith(unanswered, { text: "Private" });
  expect([watching.status, await watching.text()]).toEqual([200, expect.not.stringContaining("Private")]);
  expect([(await tollway.admin("GET", "/tenants")).status, (await chat()).status]).toEqual([401, 413]);
  expect((await tollway.kill("SIGTERM")).code).toBe(0);
});

test("tools change under open streams, and a config that fails, however late, changes nothing", async () => {
  const product = await startProvider();
  const slow = moduleOf("slow", `async () => (await fetch("${product.url}")).text()`);
  const tools = { own: { module: "tools.mjs" }, local: local() };
  const tollway = await serve(configFor(product, { tools, egress: { allow: ["127.0.0.1/32"] } }), {
    "tools.mjs": slow,
  });
  const reload = reloaderOf(tollway);
  const key = await tollway.signUp();
  const headers = { authorization: `Bearer ${key}` };
  const client = await connectMcp("legacy", `${tollway.url}/mcp`, headers);
  const childOf = async () => (await client.call("about")).structuredContent.pid;
  const first = await childOf();
  const events = (await fetch(`${tollway.url}/mcp`, { headers })).body.pipeThrough(new TextDecoderStream());
  const own = { type: "openai-compatible", url: product.url, apiKey: "k", models: { mine: {} } };
  await tollway.adminOk("PUT", "/tenants/acme/providers/own", own);

  const plans = { default: { models: [] } };
  const halfGood = { ...tools, other: local({ A: 1 }), odd: { ...local({ B: 1 }), headers: { a: "b" } } };
  const refusals = [
    [
      { listen: 1, database: "b.db", limits: { lease: "5s" } },
      {},
      /:2: listen cannot.*:3: database cannot.*limits.lease cannot/s,
    ],
    [{}, { "tollway.json": "{\n  models: [" }, /tollway.json:2: /],
    [{ secret: "newer" }, {}, /secret no longer has the one/],
    [
      { tools: { ...tools, api: { openapi: "gone.yaml" } } },
      {},
      /:\d+: tools.api.openapi .*there is no file/,
    ],
    [{ tools: halfGood, secret: ["newer", "secret"] }, {}, /tools.odd.mcp cannot be loaded/],
    [{}, { "tools.mjs": "\nthrow new Error('Broken');" }, /tools.mjs:2: Broken/],
  ];
  for (const [changes, files, cause] of refusals)
    expect(await reload(Object.assign({ plans }, changes), files)).toMatch(cause);
  const started = [...tollway.output.stdout.matchAll(/: pid (\d+)/g)].map(([, pid]) => Number(pid));
  expect([started.length > 1, started.filter(isRunning)]).toEqual([true, [first]]);
  expect([await isReloadOk(tollway), (await tollway.chat(key, { model: "mine" })).status]).toEqual([
    false,
    200,
  ]);

  const calling = nextCall(product);
  const call = client.call("slow");
  const called = await calling;
  expect(await reload({}, { "tools.mjs": moduleOf("quick", "() => 'Quick'") })).toBe(RELOADED);
  expect([(await client.names())[0], await childOf(), await isReloadOk(tollway)]).toEqual([
    "quick",
    first,
    true,
  ]);

  expect(await reload({ secret: ["newer", "secret"] })).toBe(RELOADED);
  expect(await reload({ secret: "newer", tools: { ...tools, local: local({ A: 1 }) } })).toBe(RELOADED);
  expect((await tollway.chat(key, { model: "mine" })).status).toBe(200);
  const last = await childOf();
  expect([last === first, isRunning(first)]).toEqual([false, true]);
  called.response.end("Slow");
  expect((await call).content[0].text).toBe("Slow");
  await expect.poll(() => isRunning(first)).toBe(false);

  expect([(await tollway.kill("SIGTERM")).code, isRunning(last)]).toEqual([0, false]);
  expect((await readAll(events)).match(/tools\/list_changed/g)).toHaveLength(3);
});

test("a hundred reloads leave no socket, timer or process behind", async () => {
  const counter = `
    import { createHook } from "node:async_hooks";
    const open = new Set();
    const init = (id, type) => /^(Timeout|TCP(SERVER)?WRAP|PIPEWRAP|PROCESSWRAP)$/.test(type) && open.add(id);
    createHook({ init, destroy: (id) => open.delete(id) }).enable();
    ${moduleOf("handles", "() => ({ count: open.size })")}`;
  const provider = await startProvider();
  const tools = { own: { module: "tools.mjs" }, local: local() };
  const webhooks = [{ url: provider.url, secret: "s", events: ["run.ended"] }];
  const tollway = await serve({ tools, webhooks }, { "tools.mjs": counter });
  const reload = reloaderOf(tollway);
  const key = await tollway.signUp();
  const client = await connectMcp("modern", `${tollway.url}/mcp`, { authorization: `Bearer ${key}` });

  for (let round = 0; round < 100; round++) {
    const config = configFor(provider, { providerFields: { apiKey: `key-${round}` } });
    // It listens on a port of its own.
    config.providers[`scripted${round}`] = { type: "test" };
    const isBad = round % 4 === 1;
    const verdict = await reload({ ...config, tools: isBad ? { ...tools, no: { module: "no.js" } } : tools });
    expect(verdict === RELOADED).toBe(!isBad);
    if (round % 3 !== 0) continue;
    expect((await tollway.chat(key)).status).toBe(200);
  }
  // One of anything for each refusal alone would be 25 more.
  await expect.poll(async () => (await client.call("handles")).structuredContent.count).toBeLessThan(25);
  expect(tollway.output.stderr).toBe("");
});

test("a SIGHUP during the start or a reload is kept for later, and a stop waits for neither", async () => {
  const gate = await startProvider();
  const waiting = (version) => `await fetch("${gate.url}/${version}"); ${moduleOf("a", "() => 1")}`;
  const file = await writeConfig({ tools: { own: { module: "tools.mjs" } } }, { "tools.mjs": waiting(0) });

  let loading = nextCall(gate);
  const cutShort = startCommand(["serve", "--config", file]);
  await loading;
  expect((await cutShort.kill("SIGTERM")).code).toBe(0);

  loading = nextCall(gate);
  const tollway = startCommand(["serve", "--config", file]);
  for (const version of [1, 2]) {
    const call = await loading;
    loading = nextCall(gate);
    writeFileSync(join(dirname(file), "tools.mjs"), waiting(version));
    process.kill(tollway.pid, "SIGHUP");
    call.json({});
  }
  expect((await loading).path).toBe("/v1/2");
  expect((await tollway.kill("SIGTERM")).code).toBe(0);
  expect(logOf(tollway, RELOADED)).toHaveLength(1);
});
