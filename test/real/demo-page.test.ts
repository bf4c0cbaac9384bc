import axe from "axe-core";
import { expect, test } from "vitest";
import { openPage } from "../support/browser.ts";
import { tempFolder } from "../support/database.ts";
import { newBrowser, signInWithSdk } from "../support/oauth.ts";
import { request, startCommand } from "../support/tollway.ts";

const MARKUP = "<img src=x onerror=alert(1)><b>bold</b>";
const nanos = (amount) => Math.round(Number(amount) * 1e9);

/** Runs in the page. It notes each picture that the canvas shows, as its counts of boxes and arrows. */
function watchPage() {
  const count = (selector) => document.querySelectorAll(selector).length;
  window.pictures = new Set();
  window.violations = [];
  const note = () => window.pictures.add(`${count(".box")}+${count(".arrow")}`);
  new MutationObserver(note).observe(document, { childList: true, subtree: true });
  addEventListener("securitypolicyviolation", (event) => window.violations.push(event.violatedDirective));
}

test("an agent draws, is charged, asks before a delete, runs out of money and is joined by another", async () => {
  const folder = tempFolder();
  const demo = startCommand(["demo", "--port", "0"], { cwd: folder, env: { TMPDIR: folder } });
  const [{ page, errors }] = await Promise.all([openPage("about:blank"), demo.printed(/signs in once/)]);
  const [, url, key] = /Serving at (\S+), with the admin key (\S+)\./.exec(demo.output.stdout);
  const [, site] = /Watch an agent draw: +(\S+)/.exec(demo.output.stdout);

  const requests = [];
  page.on("request", (sent) => requests.push(sent));
  await page.addInitScript(watchPage);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.goto(site);

  const click = (name) => page.getByRole("button", { name }).click();
  const ended = (how) => page.getByRole("status").getByText(how).waitFor();
  const amountIn = async (part) => nanos(await page.locator(`${part} data`).getAttribute("value"));
  const boxes = () => page.locator(".box").allTextContents();
  const titles = () => page.locator("nav button").allTextContents();
  async function charged() {
    const { json } = await request(`${url}/admin/v1/ledger?tenant=acme&user=demo`, { key });
    return json.data.reduce((sum, { charge }) => sum + nanos(charge), 0);
  }
  async function seriousFaults() {
    const { violations } = await page.evaluate(`${axe.source}; axe.run()`);
    return violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  }

  // The diagram appears one edit at a time, and the meter falls by what the ledger has.
  expect(await amountIn(".gauge")).toBe(nanos("0.05"));
  await click('Draw a "Sign-up"');
  await ended("Done");
  expect((await page.evaluate(() => [...window.pictures])).join(" ")).toContain("1+0 2+0 2+1 3+1 3+2 4+2");
  expect(await boxes()).toEqual(["Form", "Email check", "Account", "Reminder"]);
  expect(await amountIn(".total")).toBe(await charged());
  expect(await amountIn(".gauge")).toBe(nanos("0.05") - (await charged()));
  expect(await seriousFaults()).toEqual([]);

  // A delete waits, and is declined by the keyboard.
  await click('Delete "Sign-up"');
  await page.getByRole("dialog", { name: "Sign-up" }).waitFor();
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await seriousFaults()).toEqual([]);
  await page.keyboard.press("Enter");
  await ended("Done");
  expect(await titles()).toEqual(["Checkout", "Sign-up"]);

  // The money runs out in the middle of a drawing, which a top-up completes.
  await click('Draw a "Release"');
  await ended("Out of money");
  expect(await seriousFaults()).toEqual([]);
  await click("and go on");
  await ended("Done");
  expect(await page.locator(".arrow").count()).toBe(4);
  expect(await page.locator(".failed").count()).toBe(0);

  await click('Delete "Release"');
  await page.getByRole("dialog").getByRole("button", { name: "Delete" }).click();
  await ended("Done");
  expect(await titles()).toEqual(["Checkout", "Sign-up"]);

  // Stop ends a run whose model call is under way.
  await page.route("**/chat/completions", () => {}, { times: 1 });
  await Promise.all([page.waitForRequest("**/chat/completions"), click("Add a welcome tour")]);
  await click("Stop");
  await ended("Stopped by you");
  expect(await boxes()).not.toContain("Welcome tour");

  // The test provider echoes a goal that has no script.
  await page.getByRole("textbox", { name: "Goal" }).fill(MARKUP);
  await page.keyboard.press("Enter");
  await ended("Done");
  expect(await page.locator(".model").textContent()).toContain(`You said: "${MARKUP}"`);

  // An outside agent signs in, draws on the same canvas, and is cut off.
  const mcpUrl = await page.getByRole("textbox", { name: "MCP URL" }).inputValue();
  const { client, kept } = await signInWithSdk("modern", mcpUrl, async (start) => {
    const browser = newBrowser();
    return (await browser.submit(await browser.follow(start), { decision: "allow" })).url;
  });
  await client.callTool({ name: "add_box", arguments: { diagram: "Checkout", label: MARKUP } });
  await expect.poll(boxes).toContain(MARKUP);
  expect(await page.locator("main :is(img, b)").count()).toBe(0);
  expect(await amountIn(".gauge")).toBe(nanos("0.10") - (await charged()));
  await click("Disconnect");
  await page.getByText("None yet").waitFor();
  expect((await request(mcpUrl, { key: kept.tokens.access_token, body: {} })).status).toBe(401);

  await page.setViewportSize({ width: 360, height: 740 });
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  const origins = new Set(requests.map((sent) => new URL(sent.url()).origin));
  expect(origins).toEqual(new Set([site, url]));
  const credentials = requests.flatMap((sent) => sent.headers().authorization ?? []);
  expect(new Set(credentials.map((header) => header.split("_")[0]))).toEqual(new Set(["Bearer twpass"]));
  expect({ errors, violations: await page.evaluate(() => window.violations) }).toEqual({
    errors: [],
    violations: [],
  });

  await demo.kill("SIGINT");
  await click("Top up");
  await page.getByRole("alert").getByText("The demo does not answer").waitFor();
});
