// What keeps one tenant from another's data, and from the operator's keys, behind another MCP server.
import { expect, test } from "vitest";
import { listed, text, upstreamOf } from "../../../test/support/upstream.ts";
import { textOf } from "./support.ts";
import { ERAS, front } from "./upstream-support.ts";

const taking = (name, properties) => listed(name, { inputSchema: { type: "object", properties } });
const echo = { "tools/call": (params) => text(JSON.stringify(params.arguments)) };
const bind = { orgId: "{tenant}" };

test("a source serves no tool while its bind names no argument", async () => {
  let tools = [taking("invoices", { account: { type: "string" } })];
  const upstream = await upstreamOf("modern", { "tools/list": () => ({ tools }), ...echo });
  const { connect, catalog } = await front({ mcp: upstream.url, bind });
  const client = await connect();
  await expect(client.call("invoices", { account: "globex" })).rejects.toThrow("invoices");
  expect(catalog.warnings).toEqual([expect.stringMatching(/bind names "orgId".* serves no tools/)]);

  tools = [taking("invoices", { orgId: { type: "string" } })];
  await expect.poll(() => (upstream.announce("tools"), client.names())).toEqual(["invoices"]);
  tools = [taking("invoices", { renamed: { type: "string" } })];
  await expect.poll(() => (upstream.announce("tools"), client.names())).toEqual([]);
});

test("bind takes every spelling of its name, and refuses a number that the server might round", async () => {
  const tools = [taking("camel", { orgId: { type: "integer" } }), taking("snake", { org_id: {} })];
  const { url } = await upstreamOf("modern", { "tools/list": () => ({ tools }), ...echo });
  const { connect, logs } = await front({ mcp: url, bind });
  const client = await connect("modern", "9007199254740993");
  expect(textOf(await client.call("snake", { org_id: "globex" }))).toBe('{"org_id":"9007199254740993"}');
  expect(textOf(await client.call("camel"))).toMatch(/"orgId" is too large.* Nothing was done/);
  expect(logs).toEqual([]);

  const { catalog } = await front({ mcp: url, bind: { ...bind, org_id: "{user}" } });
  expect([catalog.tools, catalog.warnings[0]]).toEqual([[], expect.stringContaining("count as one name")]);
});

test.each(ERAS)("the errors of a %s server lose the credentials that it was sent", async (era) => {
  const { url } = await upstreamOf(era, {
    "tools/list": () => ({ tools: [listed("fail"), listed("throw")] }),
    "tools/call"({ name }, { headers }) {
      const message = `No ${headers["x-api-key"]} or ${headers.authorization} for ${headers["x-org"]}`;
      if (name === "throw") throw new Error(message);
      return { ...text(message), isError: true };
    },
  });
  const headers = { "X-Api-Key": "key-of-the-operator", "X-Org": "{tenant}" };
  const { connect } = await front({ mcp: url, headers, token: async () => "a-signed-token" });
  const client = await connect("modern", "acme-industries");
  for (const name of ["fail", "throw"]) {
    expect(textOf(await client.call(name))).toBe("No [redacted] or Bearer [redacted] for acme-industries");
  }
});

test("a URI goes to the source whose template it fits, and no URI makes that slow", async () => {
  const serving = (uriTemplate) =>
    upstreamOf("modern", {
      "resources/list": () => ({ resources: [] }),
      "resources/templates/list": () => ({ resourceTemplates: [{ name: "any", uriTemplate }] }),
      "resources/read": ({ uri }) => ({ contents: [{ uri, text: uriTemplate }] }),
    });
  const templates = ["log://{year}-{month}-{day}", "log://{day}/{+file}"];
  const [one, two] = await Promise.all(templates.map(serving));
  const client = await (await front({ mcp: one.url }, { name: "two", mcp: two.url })).connect();
  const readBy = async (uri) => (await client.readResource({ uri })).contents[0].text;
  expect(await readBy("log://2026-01-02")).toBe(templates[0]);
  // A regular expression would try each way to split this in three.
  expect(await readBy(`log://${"-".repeat(10_000)}/a/b`)).toBe(templates[1]);
});
