// Every way from a caller to a tool source, with hosted mocks that must see nothing.
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { expect, onTestFinished, test } from "vitest";
import { totalBudget } from "./support/gateway.ts";
import { startProvider } from "./support/provider.ts";
import { NOTES_MODULE } from "./support/scripted.ts";
import { request, serve } from "./support/tollway.ts";
import { listed, text, upstreamOf } from "./support/upstream.ts";

const URI = "docs://guide";

const documentWith = (operationId) =>
  JSON.stringify({
    openapi: "3.1.0",
    paths: { "/things": { get: { operationId, summary: "Find things" } } },
  });

async function connect({ url }, key) {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode: "auto" } });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", url), { requestInit }));
  onTestFinished(() => client.close());
  return client;
}

test("a self-hosted tenant neither sees nor reaches a hosted source", async () => {
  const seen = [];
  const answers = {
    "tools/call": text("Found."),
    "resources/list": { resources: [{ uri: URI, name: "guide" }] },
    "resources/templates/list": { resourceTemplates: [] },
    "resources/read": { contents: [{ uri: URI, text: "Read." }] },
    "prompts/list": { prompts: [{ name: "greet" }] },
    "prompts/get": { messages: [] },
    "completion/complete": { completion: { values: [] } },
  };
  const docs = await upstreamOf("modern", {
    "tools/list": () => ({ tools: [listed("find_docs")] }),
    ...Object.fromEntries(
      Object.entries(answers).map(([method, answer]) => [method, () => (seen.push(method), answer)]),
    ),
  });
  const cloud = await startProvider((call) => call.json({}));
  const local = await startProvider((call) => call.json({}));
  const tollway = await serve(
    {
      tools: {
        docs: { mcp: docs.url, location: "hosted", overrides: { find_docs: { charge: 1 } } },
        crm: { openapi: "./crm.json", url: cloud.url, location: "hosted", search: true },
        erp: { openapi: "./erp.json", url: local.url, search: true, overrides: { find_erp: { charge: 1 } } },
        notes: { module: "./notes.mjs", include: ["list_notes"] },
        mailer: { module: "./notes.mjs", include: ["add_note"], location: "hosted" },
        code: { sandbox: "javascript" },
      },
    },
    { "crm.json": documentWith("find_crm"), "erp.json": documentWith("find_erp"), "notes.mjs": NOTES_MODULE },
  );

  async function tryEverything(key) {
    const client = await connect(tollway, key);
    const outcomeOf = (asking) => asking.then(JSON.stringify, String);
    const call = (name, args) => outcomeOf(client.callTool({ name, arguments: args }));
    const argument = { name: "who", value: "a" };
    for (const [method, params] of [
      ["resources/list"],
      ["resources/templates/list"],
      ["resources/read", { uri: URI }],
      ["prompts/list"],
      ["prompts/get", { name: "greet" }],
      ["completion/complete", { ref: { type: "ref/prompt", name: "greet" }, argument }],
    ]) {
      await outcomeOf(client.request({ method, params }));
    }
    await call("find_docs");
    await call("find_crm");
    await call("call_tool", { name: "find_crm" });
    await call("run_code", { code: "return tools.find_crm({})" });

    const leave = new AbortController();
    const subscription = await fetch(`${tollway.url}/mcp`, {
      method: "POST",
      signal: leave.signal,
      headers: {
        authorization: `Bearer ${key}`,
        "content-type": "application/json",
        accept: "application/json, text/event-stream",
      },
      body: JSON.stringify({ jsonrpc: "2.0", id: 1, method: "resources/subscribe", params: { uri: URI } }),
    });
    leave.abort();
    return {
      names: (await client.listTools()).tools.map(({ name }) => name).sort(),
      found: await call("search_tools", { query: "find things" }),
      declared: await call("tool_signatures", {}),
      isSubscribed: subscription.headers.get("content-type").includes("event-stream"),
    };
  }

  const key = await tollway.signUp("acme");
  await tollway.adminOk("PUT", "/tenants/acme", { locations: ["self-hosted"] });
  const pass = (
    await request(`${tollway.url}/v1/passes`, {
      key,
      body: { tools: ["find_*", "*_note*", "run_code", "tool_signatures"] },
    })
  ).json.token;
  for (const credential of [key, pass]) {
    const { names, found, declared, isSubscribed } = await tryEverything(credential);
    expect(names).toEqual(["call_tool", "list_notes", "run_code", "search_tools", "tool_signatures"]);
    for (const shown of [found, declared]) {
      expect(shown).toContain("find_erp");
      expect(shown).not.toMatch(/find_crm|find_docs|add_note/);
    }
    expect(isSubscribed).toBe(false);
  }

  expect((await tollway.admin("POST", "/tenants/acme/try", { tool: "find_docs" })).text).toContain(
    "Unknown tool",
  );

  // The plan changes in the middle of a script, and while a call waits for money.
  const busy = await connect(tollway, await tollway.signUp("busy", totalBudget("1.5")));
  const first = new Promise((resolve) => (local.answer = resolve));
  const code = "await tools.find_erp({}).catch(() => {}); return tools.find_crm({})";
  const script = busy.callTool({ name: "run_code", arguments: { code } });
  const held = await first;
  const waiting = ["find_docs", "find_erp"].map((name) =>
    busy.callTool({ name }).then(JSON.stringify, String),
  );
  // A free call overtakes them, by when they are in line.
  await busy.callTool({ name: "list_notes" });
  await tollway.adminOk("PUT", "/tenants/busy", {
    locations: ["self-hosted"],
    tools: ["find_docs", "find_crm"],
  });
  local.answer = (call) => call.json({});
  held.json({}, 500);
  expect(await waiting[0]).toContain("is hosted");
  expect(await waiting[1]).toContain("is no longer in this plan");
  expect((await script).isError).toBe(true);
  expect([seen, cloud.calls]).toEqual([[], []]);

  // Without the rule, the same requests all get there.
  expect((await tryEverything(await tollway.signUp("open"))).isSubscribed).toBe(true);
  expect(new Set(seen)).toEqual(new Set(Object.keys(answers)));
  expect(cloud.calls).toHaveLength(3);
});
