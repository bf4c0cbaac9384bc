import { expect, test } from "vitest";
import { allRows, expectRefusal, me, queryDatabase, serveWithIssuer } from "./support/identity.ts";
import { nowSeconds } from "./support/issuer.ts";

const USER = "leaver@example.com";
const userPath = `/tenants/acme/users/${encodeURIComponent(USER)}`;
// As far ahead as is accepted. An erasure takes two seconds, so this is over a minute after it.
const issuedLater = () => ({ iat: nowSeconds() + 60 });

test("erasing a user ends their credentials, keeps their entries, and leaves their name nowhere", async () => {
  const { issuer, server, askForPass, passFrom } = await serveWithIssuer();
  const budgets = [{ limit: 1, period: "day", per: "user" }];
  const acting = await server.signUp("acme", { budgets }, { actAs: true });
  const jwt = issuer.token({ sub: USER });
  const theirs = [
    await server.signUp("acme", {}, { user: USER, name: `laptop of ${USER}` }),
    jwt,
    await passFrom(jwt),
    await passFrom(await passFrom(acting, { user: USER })),
  ];
  const others = [acting, issuer.token({ sub: "stayer" }), await passFrom(acting, { user: "stayer" })];
  for (const credential of [...theirs, ...others]) expect((await server.chat(credential)).status).toBe(200);

  await server.adminOk("DELETE", userPath);
  for (const credential of [...theirs, issuer.token({ sub: USER, iat: undefined })]) {
    expectRefusal(await server.chat(credential), 401, "invalid_credential");
    expectRefusal(await askForPass(credential), 401, "invalid_credential");
  }
  for (const credential of [...others, issuer.token({ org_id: "globex", sub: USER })])
    expect((await me(server, credential)).status).toBe(200);
  const anonymous = (await server.entries()).filter(({ user }) => user?.startsWith("erased_"));
  expect(anonymous.map(({ charge }) => charge)).toEqual(Array(4).fill("0.003"));
  expect((await allRows(server)) + server.output.stdout).not.toContain("leaver");
  await server.expectSettled();

  for (const fresh of [issuer.token({ sub: USER, ...issuedLater() }), await passFrom(acting, { user: USER })])
    expect((await me(server, fresh)).json.user).toBe(USER);
  expectRefusal(await me(server, jwt), 401, "invalid_credential", "erased");
  await server.adminOk("POST", `${userPath}/restore`);
  expect((await me(server, jwt)).status).toBe(200);
  expectRefusal(await me(server, theirs[2]), 401, "invalid_credential");
});

test("an erased tenant keeps only its billing id and its entries, and only an admin brings it back", async () => {
  const { issuer, server, passFrom } = await serveWithIssuer();
  const key = await server.signUp("acme", { name: "Leaver Ltd", billingId: "cus_1" }, { user: USER });
  const neighbour = await server.signUp("globex", {}, { user: "stayer" });
  const service = (await server.adminOk("POST", "/keys")).secret;
  const naming = { "x-tollway-tenant": "acme" };
  const jwt = issuer.token({ sub: USER, plan: "pro" });
  const stored = [key, await passFrom(jwt), await passFrom(service, {}, naming)];
  for (const credential of [...stored, jwt, neighbour])
    expect((await server.chat(credential)).status).toBe(200);

  const erasures = [server.adminOk("DELETE", "/tenants/acme"), server.adminOk("DELETE", "/tenants/acme")];
  expect(await Promise.all(erasures)).toEqual(Array(2).fill({ id: "acme", erased: true }));
  for (const credential of stored) expectRefusal(await me(server, credential), 401, "invalid_credential");
  for (const reply of [
    await me(server, jwt),
    await me(server, issuer.token(issuedLater())),
    await me(server, service, naming),
  ])
    expectRefusal(reply, 403, "not_allowed", "erased");
  expectRefusal(await server.admin("GET", "/tenants/acme"), 404, "not_found", "erased");
  expectRefusal(await server.admin("POST", "/tenants/acme/keys"), 404, "not_found", "erased");
  expectRefusal(await server.admin("DELETE", "/tenants/nobody"), 404, "not_found");
  expect((await server.adminOk("GET", "/tenants")).data).toMatchObject([{ id: "globex" }]);
  expect(await server.entries("tenant=acme")).toHaveLength(4);
  expect(await server.entries("tenant=globex")).toMatchObject([{ user: "stayer" }]);
  expect((await me(server, neighbour)).status).toBe(200);
  expect(await allRows(server)).not.toMatch(/leaver/i);
  expect(await queryDatabase(server, "SELECT settings FROM tollway_tenants WHERE id = 'acme'")).toEqual([
    { settings: '{"billingId":"cus_1"}' },
  ]);
  await server.expectSettled();

  expect(await server.adminOk("PUT", "/tenants/acme", { billingId: null })).toMatchObject({
    name: null,
    plan: "default",
  });
  for (const credential of [...stored, jwt])
    expectRefusal(await me(server, credential), 401, "invalid_credential");
  expect((await me(server, issuer.token(issuedLater()))).status).toBe(200);
});
