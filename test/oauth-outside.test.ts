// Sign-ins that involve another server: a client's metadata document, or the product's own authorization server.
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createTlsServer } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { tempFolder } from "./support/database.ts";
import { expectRefusal, me } from "./support/identity.ts";
import { newSigningKey, startIssuer } from "./support/issuer.ts";
import { ERAS } from "./support/mcp.ts";
import { listen, makeCertificates } from "./support/network.ts";
import { agentAt, approveAt, CALLBACK, LOGIN_URL, paramsOf, signInWithSdk } from "./support/oauth.ts";
import { freePort } from "./support/programs.ts";
import { NOTES_MODULE } from "./support/scripted.ts";
import { request, serve, serveFile, writeConfig } from "./support/tollway.ts";
import { toolCall } from "./support/two-tenants.ts";

const ADA = { tenant: "acme", user: "u_ada" };
/** As in ChatGPT's document. */
const SIGNING = {
  token_endpoint_auth_method: "private_key_jwt",
  token_endpoint_auth_methods_supported: ["none", "private_key_jwt"],
  token_endpoint_auth_signing_alg: "RS256",
};

test("a client's metadata document is fetched only through the egress guard, within limits", async () => {
  const { ca, ...identity } = makeCertificates();
  const key = newSigningKey("RS256");
  const fetched = [];
  const host = await listen(
    createTlsServer(identity, ({ url }, response) => {
      fetched.push(url);
      const document = {
        client_id: `https://${host}${url}`,
        client_name: "Documented",
        redirect_uris: [CALLBACK],
      };
      const send = (changes) => response.end(`\uFEFF${JSON.stringify({ ...document, ...changes })}`);
      if (url === "/moved") response.writeHead(302, { location: "/elsewhere" }).end();
      else if (url === "/down") response.writeHead(503).end();
      else if (url === "/blocked") response.writeHead(403).end();
      else if (url === "/broken") response.write("{", () => response.destroy());
      else if (url === "/keyless") send({ ...SIGNING, jwks_uri: `https://${host}/down` });
      else if (url === "/huge") send({ padding: "x".repeat(70_000) });
      else if (url === "/impostor") send({ client_id: `https://${host}/client` });
      else if (url === "/keys") response.end(JSON.stringify({ keys: [key.jwk] }));
      else if (url === "/signing") send({ ...SIGNING, jwks_uri: `https://${host}/keys` });
      else if (url !== "/silent") send({ grant_types: ["authorization_code", "another"] });
    }),
  );
  const caFile = join(tempFolder(), "ca.pem");
  writeFileSync(caFile, ca);
  const serveWith = async (egress) =>
    serveFile(await writeConfig({ auth: { oauth: { loginUrl: LOGIN_URL } }, egress }), {
      env: { NODE_EXTRA_CA_CERTS: caFile },
    });
  const server = await serveWith({ allow: ["127.0.0.1"] });
  const agentOf = (path, node = server) => agentAt(node, { client_id: `https://${host}${path}` });
  const statusOf = async (path, node) => (await (await agentOf(path, node)).begin()).page.status;

  const refreshAs = async (path, fields) => (await agentOf(path)).refresh({ refresh_token: "any" }, fields);

  // First, so that the rest runs while they wait. They share one fetch.
  const silent = Promise.all([refreshAs("/silent"), refreshAs("/silent")]);
  expect(await statusOf("/client", await serveWith({}))).toBe(400);
  expect(fetched).not.toContain("/client");
  for (const path of ["/moved", "/huge", "/impostor", `/${"x".repeat(500)}`])
    expect(await statusOf(path), path).toBe(400);
  expect(fetched).not.toContain("/elsewhere");
  const outage = { status: 503, json: { error: "temporarily_unavailable" } };
  for (const path of ["/down", "/blocked", "/broken"])
    expect(await refreshAs(path), path).toMatchObject(outage);

  await server.adminOk("PUT", "/tenants/acme");
  const agent = await agentOf("/client");
  expect((await agent.refresh(await agent.signIn(ADA))).status).toBe(200);
  expect((await server.adminOk("GET", "/tenants/acme/connections")).data).toMatchObject([
    { client: { id: agent.client_id, name: "Documented" } },
  ]);

  const signing = await agentOf("/signing");
  const signer = await startIssuer();
  const assertionOf = ({ client_id }) => ({
    client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
    client_assertion: signer.token({ iss: client_id, sub: client_id, aud: `${server.url}/oauth/token` }, key),
  });
  const assertion = assertionOf(signing);
  const callback = await approveAt(server, signing.startUrl(), ADA);
  expect((await signing.exchange(callback)).status).toBe(401);
  const reply = await signing.exchange(callback, assertion);
  expect(reply.status, reply.text).toBe(200);
  expect((await signing.refresh(reply.json, assertion)).status).toBe(401);
  expect((await signing.refresh(reply.json, assertionOf(signing))).status).toBe(200);
  expect(fetched.filter((path) => path === "/keys")).toHaveLength(1);
  expect(await refreshAs("/keyless", assertionOf(await agentOf("/keyless")))).toMatchObject(outage);

  // A page at any origin can find the server, register and fetch tokens. The consent page is not among these.
  const origin = "https://page.invalid";
  const preflight = { method: "OPTIONS", headers: { origin, "access-control-request-method": "POST" } };
  const allowedAt = async (path, init) =>
    (await request(server.url + path, init)).headers["access-control-allow-origin"];
  for (const path of ["/.well-known/oauth-authorization-server", "/oauth/register", "/oauth/token"]) {
    expect([
      await allowedAt(path, preflight),
      await allowedAt(path, { body: {}, headers: { origin } }),
    ]).toEqual(["*", "*"]);
  }
  expect(await allowedAt("/oauth/consent/req_1", { headers: { origin } })).toBeUndefined();

  for (const era of ERAS) {
    const visit = (start) => approveAt(server, start, ADA);
    const { kept } = await signInWithSdk(era, `${server.url}/mcp`, visit, {
      clientMetadataUrl: agent.client_id,
    });
    expect(paramsOf(kept.start).client_id).toBe(agent.client_id);
  }

  const headers = { "content-type": "application/x-www-form-urlencoded", "x-forwarded-for": "203.0.113.7" };
  const askAs = (path) =>
    request(`${server.url}/oauth/token`, { headers, body: `client_id=https://${host}${path}` });
  for (let at = 0; at <= 200; at++) await askAs(`/new/${at}`);
  expect(fetched.filter((path) => path.startsWith("/new/"))).toHaveLength(200);

  expect(await silent).toMatchObject([outage, outage]);
  expect(server.output.stderr).toBe("");
});

test("with only auth.jwt, the official clients find the product's own authorization server", async () => {
  const site = createServer();
  const issuerUrl = `http://${await listen(site)}`;
  const issuer = await startIssuer(issuerUrl);
  async function answer(incoming, response) {
    const body = await text(incoming);
    const replies = {
      "/.well-known/oauth-authorization-server": () => ({
        issuer: issuerUrl,
        authorization_endpoint: `${issuerUrl}/authorize`,
        token_endpoint: `${issuerUrl}/token`,
        registration_endpoint: `${issuerUrl}/register`,
        response_types_supported: ["code"],
        code_challenge_methods_supported: ["S256"],
      }),
      "/register": () => ({ ...JSON.parse(body), client_id: "outside" }),
      "/token": () => ({
        token_type: "Bearer",
        access_token: issuer.token({ aud: new URLSearchParams(body).get("resource") }),
      }),
    };
    response
      .writeHead(200, { "content-type": "application/json" })
      .end(JSON.stringify(replies[incoming.url]()));
  }
  site.on("request", (incoming, response) => void answer(incoming, response));

  const port = await freePort();
  const mcp = `http://127.0.0.1:${port}/mcp`;
  const origin = "https://page.invalid";
  const server = await serve(
    {
      listen: port,
      auth: {
        jwt: [
          { ...issuer.config, issuer: "https://login.invalid" },
          { ...issuer.config, audience: [mcp, "tollway"] },
        ],
      },
      cors: { origins: [origin] },
      plans: { default: { overage: 1 } },
      tools: { notes: { module: "./tools.js" } },
    },
    { "tools.js": NOTES_MODULE },
  );

  for (const era of ERAS) {
    const { client, kept } = await signInWithSdk(era, mcp, (start) => {
      expect([start.split("?")[0], paramsOf(start).resource]).toEqual([`${issuerUrl}/authorize`, mcp]);
      return `${CALLBACK}?code=1`;
    });
    expect((await client.callTool({ name: "list_notes", arguments: {} })).structuredContent).toEqual({
      notes: [],
    });
    expectRefusal(await me(server, kept.tokens.access_token), 401, "invalid_credential", "issued for /mcp");
  }
  expect((await me(server, issuer.token())).status).toBe(200);

  const addNote = (claims) => {
    const { body, headers } = toolCall("add_note", { text: "No" });
    return request(mcp, { key: issuer.token(claims), body, headers: { ...headers, origin } });
  };
  expect((await addNote({ aud: "https://other.invalid/mcp" })).headers).toMatchObject({
    "www-authenticate": `Bearer error="invalid_token", resource_metadata="${server.url}/.well-known/oauth-protected-resource/mcp"`,
    "access-control-expose-headers": expect.stringContaining("www-authenticate"),
  });
  expect((await addNote({ aud: mcp, scope: "openid tools:read" })).status).toBe(403);
  for (const path of ["/.well-known/oauth-authorization-server", "/oauth/authorize"]) {
    expectRefusal(await request(server.url + path), 404, "not_found");
  }
});
