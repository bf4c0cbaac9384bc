// What the console asks of the server: signing in, and its files.
import { hash } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import express from "express";
import { expect, onTestFinished, test, vi } from "vitest";
import { accountsSchema } from "../packages/accounts/src/index.ts";
import { loadPages } from "../packages/server/src/console/pages.ts";
import { consoleSchema } from "../packages/server/src/console/schema.ts";
import { Sessions } from "../packages/server/src/console/sessions.ts";
import { openDatabase } from "../packages/store/src/index.ts";
import { emptyDatabase, tempFolder } from "./support/database.ts";
import { ADMIN_KEY, request, runCommand, serve } from "./support/tollway.ts";

const READ_KEY = "read-key-of-the-tests";

test("a key or a one-time link starts a session, which opens the admin API to Tollway's own pages alone", async () => {
  const server = await serve({ readKey: READ_KEY, publicUrl: "https://agents.example.com" });
  const signIn = (body, headers) => request(`${server.url}/admin/v1/session`, { body, headers });
  const browserOf = ({ headers, json }) => {
    const own = {
      cookie: `theme=dark; ${headers["set-cookie"].split(";")[0]}`,
      "x-tollway-csrf": json.csrfToken,
    };
    return (method, path, more) => request(server.url + path, { method, headers: { ...own, ...more } });
  };

  const started = await signIn({ key: `${ADMIN_KEY}\n` });
  expect(started.json.role).toBe("admin");
  expect(started.headers["set-cookie"]).toMatch(/Path=\/admin\/v1;.*HttpOnly; Secure; SameSite=Strict$/);
  const admin = browserOf(started);
  const statusOf = async (...ask) => (await admin(...ask)).status;
  expect((await admin("GET", "/admin/v1/session")).json).toEqual(started.json);
  expect(await statusOf("PUT", "/admin/v1/tenants/acme", { "sec-fetch-site": "same-origin" })).toBe(200);
  expect(await statusOf("PUT", "/admin/v1/tenants/acme", { "x-tollway-csrf": "" })).toBe(403);
  expect(await statusOf("DELETE", "/admin/v1/session", { "x-tollway-csrf": "wrong" })).toBe(403);
  for (const path of ["/metrics", "/v1/me", "/v1/models", "/mcp"])
    expect(await statusOf("GET", path)).toBe(401);
  expect(await statusOf("POST", "/admin/v1/session/links")).toBe(401);
  for (const elsewhere of [
    { "sec-fetch-site": "same-site" },
    { origin: "http://127.0.0.1:1" },
    { origin: "null" },
  ]) {
    expect(await statusOf("GET", "/admin/v1/session", elsewhere)).toBe(403);
    expect(await statusOf("GET", "/admin/v1/tenants", elsewhere)).toBe(403);
    expect((await signIn({ key: ADMIN_KEY }, elsewhere)).status).toBe(403);
  }
  expect(await statusOf("GET", "/admin/v1/tenants", { origin: server.url })).toBe(200);
  expect((await admin("DELETE", "/admin/v1/session")).headers["set-cookie"]).toMatch(/^tollway_session=;/);
  expect(await statusOf("GET", "/admin/v1/tenants")).toBe(401);

  const { data: audit } = await server.adminOk("GET", "/audit");
  const fingerprint = hash("sha256", ADMIN_KEY).slice(0, 8);
  expect(audit.map(({ adminKey, route }) => [adminKey, route])).toEqual(
    ["POST /session", "PUT /tenants/{id}", "DELETE /session"].map((route) => [fingerprint, route]),
  );

  expect((await signIn({})).json.error.message).toMatch(/either key or link/);
  const guesses = await Promise.all(Array.from({ length: 12 }, (_, at) => signIn({ key: `guess-${at}` })));
  expect(guesses.filter(({ status }) => status === 401)).toHaveLength(10);
  expect((await signIn({ key: ADMIN_KEY })).status).toBe(429);

  const { stdout } = await runCommand(["console", "--url", server.url, "--admin-key", READ_KEY]);
  const [, link] = /^https:\/\/agents\.example\.com\/console\/#link=(\w+)\n$/.exec(stdout);
  expect(await statusOf("GET", "/admin/v1/tenants", { cookie: `tollway_session=${link}` })).toBe(401);
  const uses = await Promise.all([signIn({ link }), signIn({ link }), signIn({ link })]);
  const [used, ...others] = uses.filter(({ status }) => status === 200);
  expect([used.json.role, others]).toEqual(["reader", []]);
  const reader = browserOf(used);
  expect((await reader("GET", "/admin/v1/tenants/acme")).status).toBe(200);
  expect((await reader("PUT", "/admin/v1/tenants/acme")).status).toBe(403);
  expect((await reader("DELETE", "/admin/v1/session")).status).toBe(200);
  expect(server.output.stdout).not.toMatch(/twlink_|twsession_/);
});

test("a session holds on any node that has its key, until it expires, and the database has neither", async () => {
  const database = await openDatabase(await emptyDatabase(), [accountsSchema, consoleSchema]);
  onTestFinished(() => database.close());
  const node = new Sessions(database, [ADMIN_KEY], []);
  const { token } = await node.start(node.operatorWith(ADMIN_KEY));
  const link = await node.makeLink(node.operatorWith(ADMIN_KEY));
  const roleOn = async (...keys) => (await new Sessions(database, ...keys).find(token))?.operator.role;
  expect(await roleOn(["new", ADMIN_KEY], [])).toBe("admin");
  expect(await roleOn(["new"], [ADMIN_KEY])).toBe("reader");
  expect(await roleOn(["new"], [])).toBeUndefined();
  expect(await new Sessions(database, ["new"], []).startByLink(link.token)).toBeUndefined();
  expect(await node.startByLink(token)).toBeUndefined();
  const stored = (await database.all("SELECT * FROM tollway_sessions")).flatMap(Object.values).join();
  expect(stored).not.toMatch(new RegExp(`${ADMIN_KEY}|${token}|${link.token}`));

  onTestFinished(() => vi.useRealTimers());
  vi.setSystemTime(Date.now() + 15 * 60_000);
  expect(await node.startByLink(link.token)).toBeUndefined();
  expect(await node.find(token)).toBeDefined();
  vi.setSystemTime(Date.now() + 12 * 3_600_000);
  expect(await node.find(token)).toBeUndefined();
});

test("the console's files are compressed and cached, and any other path gives its page", async () => {
  const folder = tempFolder();
  mkdirSync(join(folder, "assets"));
  writeFileSync(join(folder, "index.html"), "<title>Console</title>");
  writeFileSync(join(folder, "assets/app-1a2b.js"), "export {};");
  const server = express()
    .use("/console", await loadPages(folder))
    .listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const get = (path, headers) =>
    request(`http://127.0.0.1:${server.address().port}/console${path}`, { headers });

  for (const path of ["", "/", "/approvals/apr_1", "/tenants/a.b", "/..%2Fpackage.json"]) {
    const { text, headers } = await get(path);
    expect([text, headers["cache-control"]]).toEqual(["<title>Console</title>", "no-cache"]);
    expect(headers["content-security-policy"]).toMatch(
      /^default-src 'none'; script-src 'self';.*frame-ancestors 'none'/,
    );
  }
  const { etag } = (await get("/")).headers;
  expect((await get("/", { "if-none-match": etag, "cache-control": "max-age=0" })).status).toBe(304);
  for (const [accepted, used] of [
    ["gzip, br", "br"],
    ["gzip", "gzip"],
    ["identity", undefined],
  ]) {
    const { text, headers } = await get("/assets/app-1a2b.js", { "accept-encoding": accepted });
    expect([text, headers["content-encoding"]]).toEqual(["export {};", used]);
    expect(headers["content-type"]).toMatch(/javascript/);
    expect(headers["cache-control"]).toMatch(/immutable/);
  }
  expect((await get("/assets/app-old.js")).status).toBe(404);
});
