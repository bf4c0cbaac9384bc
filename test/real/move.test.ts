// A SQLite deployment with something of everything, moved to PostgreSQL as the command says to.
import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { startOpenMeter, untilSent } from "../support/billing.ts";
import { emptyDatabase } from "../support/database.ts";
import { agentAt, LOGIN_URL } from "../support/oauth.ts";
import { freePort } from "../support/programs.ts";
import { startProvider } from "../support/provider.ts";
import { responseOf, unfinished } from "../support/replies.ts";
import { followScript, runsOn, script } from "../support/runs.ts";
import { request, runCommand, serveFile, writeConfig } from "../support/tollway.ts";

const TOOLS =
  'export default [{ name: "wipe", effect: "destructive", input: { type: "object" }, run: ({ id }) => id }];';
const AWKWARD = "a\0b\ud800c😀";

test("keys, secrets, connections, runs, approvals, parked calls and exports go on after a move", async () => {
  let background = unfinished("resp_1");
  const provider = await startProvider((call) => {
    if (call.path.includes("/responses")) return call.json(background);
    return call.body.tools ? followScript(call) : call.reply();
  });
  const meter = await startOpenMeter();
  const config = {
    listen: `127.0.0.1:${await freePort()}`,
    providers: { gpu: { type: "vllm", url: provider.url } },
    models: {
      fast: { provider: "gpu", cost: { input: 1, output: 2 }, allow: ["background"], contextWindow: 100_000 },
    },
    tools: { app: { module: "./tools.js" } },
    auth: { oauth: { loginUrl: LOGIN_URL } },
    billing: [meter.config],
    egress: { allow: ["127.0.0.1/32"] },
    limits: { shutdownWait: "100ms" },
  };
  const configFile = await writeConfig(
    { ...config, database: ".tollway/tollway.db", secret: undefined },
    { "tools.js": TOOLS },
  );
  const old = await serveFile(configFile);
  const key = await old.signUp("acme", { budgets: [{ limit: 10, period: "total" }] }, { user: "ann" });
  const own = {
    type: "openai-compatible",
    url: provider.url,
    apiKey: "sk-of-the-tenant",
    models: { mine: { model: "m" } },
  };
  await old.adminOk("PUT", "/tenants/acme/providers/own", own);
  await old.chat(key);
  await untilSent(old);
  meter.fault = () => "busy";
  const agent = await agentAt(old);
  const tokens = await agent.signIn({ tenant: "acme", user: "ann" });
  const run = await runsOn(old, key).start(script([["wipe", AWKWARD]]));
  await runsOn(old, key).until(run, { status: "waiting" });
  const body = { model: "fast", input: "Hi", max_output_tokens: 100, background: true };
  expect((await request(`${old.url}/v1/responses`, { key, body })).status).toBe(200);
  const before = await old.entries();

  const url = await emptyDatabase();
  const env = { TOLLWAY_DATABASE_URL: url };
  const move = () => runCommand(["database", "move", "--config", configFile], { env });
  const refused = await move();
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("it is in use") });
  await old.kill("SIGTERM");
  const moved = await move();
  expect(moved, moved.stderr).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/tollway_entries +3 /),
  });
  expect(await runCommand(["serve", "--config", configFile])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("it was moved to PostgreSQL"),
  });

  const [, secretFile] = /secret: "\$\{TOLLWAY_SECRET\}" +# what (.*) holds/.exec(moved.stdout);
  const secret = readFileSync(secretFile, "utf8").trim();
  for (const hidden of [secret, new URL(url).password])
    expect(JSON.stringify([refused, moved])).not.toContain(hidden);
  const newFile = join(dirname(configFile), "moved.json");
  writeFileSync(
    newFile,
    JSON.stringify({ ...JSON.parse(readFileSync(configFile, "utf8")), database: url, secret }),
  );
  meter.fault = () => undefined;
  const server = await serveFile(newFile);
  expect(await server.entries()).toEqual(before);
  expect((await server.chat(key, { model: "mine" })).status).toBe(200);
  expect(provider.calls.findLast(({ body }) => body).headers.authorization).toBe("Bearer sk-of-the-tenant");
  expect((await agent.refresh(tokens)).status).toBe(200);

  const [approval] = (await server.adminOk("GET", "/approvals?status=pending")).data;
  expect(approval.arguments).toEqual({ id: AWKWARD });
  await server.adminOk("POST", `/approvals/${approval.id}`, { decision: "approve" });
  expect(await runsOn(server, key).ended(run)).toMatchObject({ stopReason: "done" });
  background = responseOf("resp_1", { usage: { input_tokens: 50, output_tokens: 100, total_tokens: 150 } });
  await request(`${server.url}/v1/responses/resp_1`, { key });
  await server.expectSettled();

  await untilSent(server);
  const charged = (await server.entries()).filter(({ charge }) => charge !== "0");
  expect(charged.map(({ charge }) => charge)).toEqual(["0.00005", "0.00012", "0.00012", "0.00025"]);
  const idsOf = (list) => new Set(list.map(({ id }) => id));
  expect(idsOf(meter.events)).toEqual(idsOf(charged));
  expect(meter.requests.filter((sent) => sent.body.includes(before[0].id))).toHaveLength(1);
});
