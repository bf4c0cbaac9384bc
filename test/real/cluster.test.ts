// Three nodes and no sticky sessions: each step of a flow goes to another node than the last.
import { expect, test } from "vitest";
import { parseAmount } from "../../packages/base/src/index.ts";
import { prepareCluster } from "../support/cluster.ts";
import { sharedByTests } from "../support/lifetime.ts";
import { agentAt, LOGIN_URL, newBrowser, paramsOf } from "../support/oauth.ts";
import { startProvider } from "../support/provider.ts";
import { eventsIn, runsOn, script } from "../support/runs.ts";
import { ADMIN_KEY, request } from "../support/tollway.ts";
import { toolCall } from "../support/two-tenants.ts";

const PUBLIC_URL = "https://tollway.invalid";

const shared = sharedByTests(async () => {
  const billing = await startProvider((call) => call.response.writeHead(204).end());
  const cluster = await prepareCluster({
    publicUrl: PUBLIC_URL,
    auth: { oauth: { loginUrl: LOGIN_URL } },
    plans: { closed: { models: [] } },
    billing: [{ type: "openmeter", url: billing.url }],
    limits: { holdWait: "30s" },
  });
  // Only the last works on runs, so a run is never on the node that is asked about it.
  const idle = { runs: { concurrent: 0 } };
  const nodes = await Promise.all([idle, idle, {}].map(cluster.startNode));
  const onAll = (times, ask) => Promise.all(Array.from({ length: times }, (_, at) => ask(nodes[at % 3])));
  return { ...cluster, billing, nodes, onAll };
});

const callTool = (node, key, name, id) => request(`${node.url}/mcp`, { key, ...toolCall(name, { id }) });
const count = (replies, status) => replies.filter((reply) => reply.status === status).length;
const sum = (entries) => entries.reduce((total, { charge }) => total + parseAmount(charge), 0n);

test("parallel calls stay within one budget, and each is exported once", async () => {
  const { nodes, onAll, billing, deliveriesOf, connect } = shared();
  const key = await nodes[0].signUp("budget", { budgets: [{ limit: 0.001, period: "total" }] });
  const replies = await onAll(30, (node) => node.chat(key, { max_tokens: 20 }));
  const entries = await nodes[1].entries("tenant=budget");
  expect(count(replies, 200)).toBe(entries.length);
  expect(count(replies, 402)).toBe(30 - entries.length);
  expect(entries.length).toBeGreaterThan(3);
  expect(sum(entries)).toBeLessThanOrEqual(parseAmount("0.001"));
  await nodes[2].expectSettled();

  const client = await connect();
  const pending = async () =>
    (await client.query("SELECT 1 FROM tollway_deliveries WHERE status = 'pending'")).rowCount;
  await expect.poll(pending).toBe(0);
  for (const entry of entries) {
    expect(deliveriesOf(entry)).toHaveLength(1);
    expect(billing.calls.filter(({ text }) => text.includes(entry.id))).toHaveLength(1);
  }
});

test.each([
  ["requestsPerMinute", 2, 2],
  ["concurrent", 2, 2],
  ["tokensPerMinute", 100, 1],
])("%s is one limit for all nodes", async (name, limit, admitted) => {
  const { nodes, onAll, model } = shared();
  const key = await nodes[0].signUp(name, { rateLimits: { [name]: limit } });
  const refused = [];
  const replies = onAll(6, async (node) => {
    const reply = await node.chat(key, { messages: [{ role: "user", content: "slow ".repeat(500) }] });
    if (reply.status === 429) refused.push(reply);
    return reply;
  });
  await expect.poll(() => refused.length + model.kept.length).toBe(6);
  await model.release();
  expect([count(await replies, 200), refused.length]).toEqual([admitted, 6 - admitted]);
});

test("a changed plan and a revoked key reach nodes that remember the key", async () => {
  const { nodes, onAll } = shared();
  await nodes[0].adminOk("PUT", "/tenants/changes", {});
  const { id, secret } = await nodes[1].adminOk("POST", "/tenants/changes/keys", {});
  const statuses = async () => (await onAll(3, (node) => node.chat(secret))).map(({ status }) => status);
  expect(await statuses()).toEqual([200, 200, 200]);
  await nodes[2].adminOk("PUT", "/tenants/changes", { plan: "closed" });
  await expect.poll(statuses, { interval: 300 }).toEqual([403, 403, 403]);
  await nodes[0].adminOk("DELETE", `/keys/${id}`);
  await expect.poll(statuses, { interval: 300 }).toEqual([401, 401, 401]);
});

test("an approval is asked once, decided once and used once, though nodes race", async () => {
  const { nodes, onAll, timesDone } = shared();
  const key = await nodes[0].signUp("approvals");
  const race = () => onAll(6, (node) => callTool(node, key, "wipe", "raced"));
  await race();
  const { data } = await nodes[1].adminOk("GET", "/approvals?status=pending&tenant=approvals");
  expect(data).toHaveLength(1);
  expect(timesDone("wipe raced")).toBe(0);
  await onAll(3, (node) => node.admin("POST", `/approvals/${data[0].id}`, { decision: "approve" }));
  await race();
  expect(timesDone("wipe raced")).toBe(1);
});

test("an OAuth sign-in moves from node to node, and a reused refresh token ends it on all", async () => {
  const { nodes, onAll, connect } = shared();
  const [a, b, c] = nodes;
  await a.adminOk("PUT", "/tenants/oauth", {});
  let turn = 0;
  const browser = newBrowser((url) => url.replace(PUBLIC_URL, nodes[turn++ % 3].url));
  const agent = await agentAt(a);
  const login = await browser.follow(agent.startUrl().replace(a.url, b.url));
  const accept = `/oauth/requests/${paramsOf(login.url).request}/accept`;
  const { redirectTo } = await c.adminOk("POST", accept, { tenant: "oauth", user: "ann" });
  const callback = await browser.submit(await browser.follow(redirectTo), { decision: "allow" });
  const first = (await agent.exchange(callback.url)).json;
  const second = (await agent.refresh(first, {}, b)).json;
  expect(second.refresh_token).not.toBe(first.refresh_token);
  const third = (await agent.refresh(second, {}, c)).json;
  const statuses = async () =>
    (await onAll(3, (node) => callTool(node, third.access_token, "look", "oauth"))).map(
      ({ status }) => status,
    );
  expect(await statuses()).toEqual([200, 200, 200]);

  // Past the minute in which a used token still works.
  await (await connect()).query("UPDATE tollway_oauth_tokens SET used_at = used_at - 120000");
  expect((await agent.refresh(first, {}, a)).json.error).toBe("invalid_grant");
  expect((await agent.refresh(third, {}, b)).json.error).toBe("invalid_grant");
  await expect.poll(statuses, { interval: 300 }).toEqual([401, 401, 401]);
});

test("a console link works once, and its session on every node until it is ended on one", async () => {
  const { nodes, onAll } = shared();
  const at = (node, init) => request(`${node.url}/admin/v1/session`, init);
  const { json } = await request(`${nodes[0].url}/admin/v1/session/links`, {
    key: ADMIN_KEY,
    method: "POST",
  });
  const tries = await onAll(3, (node) => at(node, { body: { link: json.url.split("#link=")[1] } }));
  expect([count(tries, 200), count(tries, 401)]).toEqual([1, 2]);
  const session = tries.find(({ status }) => status === 200);
  const headers = {
    cookie: session.headers["set-cookie"].split(";")[0],
    "x-tollway-csrf": session.json.csrfToken,
  };
  expect(count(await onAll(3, (node) => at(node, { headers })), 200)).toBe(3);
  await at(nodes[1], { method: "DELETE", headers });
  expect(count(await onAll(3, (node) => at(node, { headers })), 401)).toBe(3);
});

test("runs are started, followed, approved and cancelled on nodes that do not work on them", async () => {
  const { nodes, product, timesDone } = shared();
  const key = await nodes[0].signUp("runs");
  const [a, b] = nodes.map((node) => runsOn(node, key));
  const approved = await a.start(script([["wipe", "by-run"]]));
  const cancelled = await b.start(script([["look", "slow"]], [["save", "never"]]));
  const followed = b.send(`/${approved}/events`);
  const { waiting } = await b.until(approved, { status: "waiting" });
  await nodes[0].adminOk("POST", `/approvals/${waiting[0].approval.id}`, { decision: "approve" });
  await expect.poll(() => product.kept.length).toBe(1);
  await a.send(`/${cancelled}/cancel`, { method: "POST" });

  const events = eventsIn((await followed).text);
  expect(events.map(({ number }) => number)).toEqual(events.map((_, at) => at + 1));
  expect(events.at(-1)).toMatchObject({ type: "run.ended", stopReason: "done" });
  expect((await b.ended(cancelled)).stopReason).toBe("cancelled");
  expect([timesDone("wipe by-run"), timesDone("save never")]).toEqual([1, 0]);
});

test("a cursor does not step over an entry that commits after a later one", async () => {
  const { nodes, connect } = shared();
  const [a, b, c] = nodes;
  const [late, prompt] = [await a.signUp("late"), await a.signUp("prompt")];
  const { latest } = await c.adminOk("GET", "/ledger?limit=1");
  // The late tenant's entry gets its place, and then its transaction waits for the test.
  const client = await connect();
  await client.query(`
    CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql
      AS 'BEGIN PERFORM pg_advisory_xact_lock(1); RETURN NULL; END';
    CREATE TRIGGER stall AFTER INSERT ON tollway_entries FOR EACH ROW WHEN (NEW.tenant = 'late') EXECUTE FUNCTION stall();
    SELECT pg_advisory_lock(1)`);
  const seen = async (where) =>
    (await client.query(`SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND ${where}`))
      .rowCount;
  const lateReply = a.chat(late);
  await expect.poll(() => seen("wait_event = 'advisory'")).toBeGreaterThan(0);
  expect((await b.chat(prompt)).status).toBe(200);

  let isAnswered = false;
  const page = c.adminOk("GET", `/ledger?after=${latest}`).finally(() => (isAnswered = true));
  await expect.poll(async () => isAnswered || seen("query LIKE 'SELECT virtualtransaction%'")).toBeTruthy();
  await client.query("SELECT pg_advisory_unlock(1)");
  const tenants = (await page).data.map(({ tenant }) => tenant);
  expect(tenants.slice(-2)).toEqual(["late", "prompt"]);
  await lateReply;
});
