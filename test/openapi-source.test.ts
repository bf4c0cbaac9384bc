import { createRemoteJWKSet, jwtVerify } from "jose";
import { expect, test } from "vitest";
import {
  body,
  documentOf,
  object,
  parameter,
  startApi,
  string,
} from "../packages/tools/test/openapi-support.ts";
import { connectMcp } from "./support/mcp.ts";
import { runCommand, serveFile, writeConfig } from "./support/tollway.ts";

const document = documentOf({
  "POST /orgs/{orgId}/contacts createContact": {
    parameters: [parameter("path", "orgId")],
    ...body(object({ orgId: string, name: string, age: { type: "years" } })),
  },
  "GET /broken brokenContact": { parameters: [{ $ref: "#/nowhere" }] },
  "GET /health health": {},
});

test("serves a document beside the config, as the caller, and charges only what succeeds", async () => {
  const api = await startApi(({ text }) =>
    text.includes("taken")
      ? [409, {}, "That name is taken."]
      : [201, { "content-type": "application/json" }, text],
  );
  const crm = {
    openapi: "./crm.json",
    url: api.url,
    include: ["*Contact"],
    headers: { "X-Org": "{tenant}" },
    bind: { orgId: "{tenant}" },
    overrides: { createContact: { charge: 0.01 } },
  };
  const config = await writeConfig({ tools: { crm } }, { "crm.json": JSON.stringify(document) });
  const [server, checked] = await Promise.all([serveFile(config), runCommand(["check", "--config", config])]);
  expect(checked.code).toBe(0);
  expect(checked.stdout + checked.stderr).toMatch(
    /createContact .* is weakened: .*"years".*\n.*brokenContact .* is skipped: .*nowhere/,
  );

  const key = await server.signUp("acme", {}, { user: "ann" });
  const client = await connectMcp("legacy", `${server.url}/mcp`, { authorization: `Bearer ${key}` });
  expect(await client.names()).toEqual(["createContact"]);
  const created = await client.call("createContact", { name: "Ada" });
  expect(created.structuredContent).toEqual({ orgId: "acme", name: "Ada" });
  expect((await client.call("createContact", { name: "taken" })).content[0].text).toContain(
    "That name is taken.",
  );

  const entries = await server.entries();
  expect(entries).toMatchObject([
    { status: "ok", charge: "0.01" },
    { status: "error", charge: "0" },
  ]);
  const [{ url, headers }] = api.requests;
  expect([url, headers["x-org"], headers["idempotency-key"]]).toEqual([
    "/orgs/acme/contacts",
    "acme",
    entries[0].id,
  ]);
  const keys = createRemoteJWKSet(new URL("/.well-known/jwks.json", server.url));
  const { payload } = await jwtVerify(headers.authorization.slice("Bearer ".length), keys);
  expect(payload).toMatchObject({ iss: server.url, aud: api.url, sub: "ann", tenant: "acme" });
  expect(JSON.stringify(api.requests)).not.toContain(key);
});
