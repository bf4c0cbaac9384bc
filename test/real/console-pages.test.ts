// What must hold on every page of the console, on a deployment in which all that users name is markup.
import { expect, test } from "vitest";
import { MARKUP, openConsole, READ_KEY, serveConsole } from "../support/console.ts";
import { startProvider } from "../support/provider.ts";
import { request } from "../support/tollway.ts";

/** Buttons that change nothing on the server. */
const HARMLESS = ["Copy", "Live tail", "Export CSV", "More filters"];

async function servePages() {
  const hook = await startProvider(({ response }) => response.writeHead(410).end());
  const server = await serveConsole({
    egress: { allow: ["127.0.0.1/32"] },
    webhooks: [{ url: hook.url, secret: "s", events: ["approval.pending"] }],
  });
  const budgets = [{ limit: "0.03", period: "total" }];
  const key = await server.signUp(
    "acme",
    { name: MARKUP, plan: "pro", budgets },
    { name: MARKUP, user: MARKUP },
  );
  await server.adminOk("POST", "/tenants/acme/credits", { id: MARKUP, amount: 5 });
  const own = { type: "vllm", url: hook.url, models: { theirs: { model: MARKUP } } };
  await server.adminOk("PUT", "/tenants/acme/providers/own", own);
  await request(`${server.url}/v1/memories`, { key, body: { text: MARKUP } });
  const { headers } = await server.chat(key, {}, { headers: { "x-tollway-tags": `note=${MARKUP}` } });
  await server.adminOk("PUT", "/tenants/globex", {});
  await server.adminOk("POST", "/tenants/globex/runs", {
    id: "r1",
    goal: `Tidy ${MARKUP}`,
    model: "fast",
    plan: true,
  });
  await expect
    .poll(async () => (await server.adminOk("GET", "/deliveries?status=failed")).data)
    .toHaveLength(1);
  const [approval] = (await server.adminOk("GET", "/approvals")).data;

  /** Each page, and a text that it shows once it has loaded. */
  const pages = {
    "/": MARKUP,
    "/tenants": MARKUP,
    "/tenants/acme": MARKUP,
    "/tenants/acme/keys": `user ${MARKUP}`,
    "/tenants/acme/agents": "No connected agents",
    "/tenants/acme/providers": "theirs",
    "/tenants/acme/memories": "Updated",
    "/ledger": MARKUP,
    [`/ledger/${headers["x-tollway-call-id"]}`]: `note=${MARKUP}`,
    "/approvals": `"id": "${MARKUP}"`,
    [`/approvals/${approval.id}`]: "Nothing has run yet",
    "/runs": `Tidy ${MARKUP}`,
    "/runs/globex/r1": `Delete ${MARKUP}`,
    "/catalog": "Finds a contact.",
    "/topology": "Where data goes",
    "/deliveries": "approval.pending",
    "/tenants/nobody": "There is no tenant",
  };
  return { server, hook, pages };
}

test("every page shows markup as text, passes axe, fits a phone, and gives the read key no controls", async () => {
  const { server, hook, pages } = await servePages();
  const { page, dialog, faults, open, signIn, act, press, expectText, seriousFaults } =
    await openConsole(server);
  async function visit(path) {
    await page.evaluate((url) => history.pushState(null, "", url), `/console${path}`);
    await expectText(pages[path]);
    await page.locator(".loading").first().waitFor({ state: "detached" });
  }

  await open("/");
  await signIn();
  await page.locator("canvas").waitFor();
  for (const path of Object.keys(pages)) {
    await visit(path);
    expect(await page.locator(".planted").count(), path).toBe(0);
    expect(await seriousFaults(), path).toEqual([]);
  }

  await visit("/catalog");
  await press("Try", page.getByRole("row", { name: "find_contact" }));
  await dialog.getByLabel("Arguments").fill(JSON.stringify({ id: MARKUP }));
  expect(await seriousFaults()).toEqual([]);
  await press("Make the call");
  await expectText("budget", dialog.getByRole("alert"));
  await server.adminOk("PUT", "/tenants/acme", { budgets: null });
  await press("Make the call");
  await expectText(`Found ${MARKUP}`, dialog);
  await expectText("Charged $0.02", dialog);
  await press("Done");

  await visit("/deliveries");
  await act("Send again", {}, "Send");
  await expect.poll(() => hook.calls).toHaveLength(2);
  await server.adminOk("PUT", "/tenants/acme", { budgets: [{ limit: "0.04", period: "total" }] });

  await press("Sign out");
  await signIn(READ_KEY);
  await expectText("Read only", page.getByRole("banner"));
  for (const path of Object.keys(pages)) {
    await page.setViewportSize({ width: 1280, height: 720 });
    await visit(path);
    const buttons = await page
      .locator("main button")
      .evaluateAll((all) => all.map((button) => button.ariaLabel ?? button.textContent));
    expect(
      buttons.filter((name) => !HARMLESS.includes(name)),
      path,
    ).toEqual([]);
    await page.setViewportSize({ width: 375, height: 720 });
    await expect
      .poll(() => page.evaluate(() => document.documentElement.scrollWidth), { message: path })
      .toBe(375);
  }

  await page.context().clearCookies();
  await page.evaluate(() => history.pushState(null, "", "/console/tenants/globex"));
  await expectText("Admin or read key");
  expect(faults).toEqual([]);
});
