// The console in Chromium, on the real server, with a record of all that its pages must never do.
import axe from "axe-core";
import { expect } from "vitest";
import { openPage } from "./browser.ts";
import { ADMIN_KEY, serve } from "./tollway.ts";

export const READ_KEY = "read-key-of-the-tests";

/** If this were ever taken for HTML, the page would have an `img.planted`. */
export const MARKUP = `<img class=planted src=x onerror=alert(1)>`;

/** The themes differ only in colour, so the other rules need to run once. */
const RULES = { dark: ["color-contrast", "link-in-text-block"], light: undefined };

const TOOLS = `
const input = { type: "object", properties: { id: { type: "string" } }, required: ["id"] };
export default [
  { name: "find_contact", description: "Finds a contact.", effect: "read", input, run: ({ id }) => "Found " + id },
  { name: "delete_contact", description: "Deletes one.", effect: "destructive", input, run: ({ id }) => "Deleted " + id },
];`;

const plan = [{ text: `Delete ${MARKUP}`, status: "doing" }];

const CONFIG = {
  readKey: READ_KEY,
  providers: {
    scripted: {
      type: "test",
      replies: [
        {
          when: "tidy",
          step: 1,
          toolCalls: [
            { name: "update_plan", arguments: { plan } },
            { name: "delete_contact", arguments: { id: MARKUP } },
          ],
        },
        { when: "tidy", text: `All tidy ${MARKUP}` },
        {
          when: "ask me",
          step: 1,
          toolCalls: [{ name: "ask_person", arguments: { question: "Which one?" } }],
        },
        {
          when: "ask me",
          step: 2,
          toolCalls: [{ name: "delete_contact", arguments: { id: "2\u202e\u3164\ufe01\u0085\u00a0é" } }],
        },
        { text: `Hello ${MARKUP}`, usage: { input: 1200, cacheRead: 3000, output: 550 } },
      ],
    },
  },
  models: {
    fast: { provider: "scripted", cost: { input: 3, cacheRead: 0.3, output: 15 }, maxOutputTokens: 1000 },
  },
  plans: {
    pro: { markup: "30%", included: { amount: "0.01" }, overage: 50 },
    free: { included: { amount: 2 } },
  },
  tools: { crm: { module: "./tools.js", overrides: { find_contact: { charge: "0.02" } } } },
};

export const serveConsole = (config = {}) => serve({ ...CONFIG, ...config }, { "tools.js": TOOLS });

export async function openConsole(server) {
  const { page, errors: faults } = await openPage("about:blank");
  page.setDefaultTimeout(20_000);
  page.on("request", (request) => {
    if (new URL(request.url()).origin !== server.url) faults.push(`It asked for ${request.url()}`);
  });
  await page.exposeFunction("reportViolation", (text) => faults.push(text));
  await page.addInitScript(() =>
    addEventListener("securitypolicyviolation", ({ violatedDirective, blockedURI }) =>
      globalThis.reportViolation(`${blockedURI} broke ${violatedDirective}`),
    ),
  );
  const dialog = page.getByRole("dialog");
  const press = (name, within = page) => within.getByRole("button", { name, exact: true }).click();

  return {
    page,
    dialog,
    faults,
    press,
    open: (path) => page.goto(`${server.url}/console${path}`),
    /** As a link would, with no page load. */
    visit: (path) => page.evaluate((url) => history.pushState(null, "", url), `/console${path}`),
    follow: (name) => page.getByRole("link", { name }).first().click(),
    expectText: (text, within = page.locator("main")) =>
      expect.poll(() => within.innerText(), { interval: 25 }).toContain(text),

    signIn: async (key = ADMIN_KEY) => {
      await page.getByLabel("Admin or read key").fill(key);
      await page.keyboard.press("Enter");
    },

    /** Presses `label`, fills the dialog's fields by their labels, and presses `confirm` twice. */
    act: async (label, fields = {}, confirm = label) => {
      await dialog.waitFor({ state: "detached" });
      await press(label);
      for (const [name, value] of Object.entries(fields))
        await dialog.getByLabel(new RegExp(`^${name}`)).fill(value);
      await dialog.getByRole("button", { name: confirm, exact: true }).evaluate((button) => {
        button.click();
        button.click();
      });
    },

    /** What axe rates serious or critical in the page as it is now, in either theme. */
    seriousFaults: async () => {
      if (await page.evaluate(() => !globalThis.axe)) await page.evaluate(axe.source);
      const found = [];
      for (const [colorScheme, runOnly] of Object.entries(RULES)) {
        await page.emulateMedia({ colorScheme });
        await page.locator(`html[data-theme=${colorScheme}]`).waitFor();
        const { violations } = await page.evaluate((options) => globalThis.axe.run(options), {
          runOnly,
          preload: false,
          resultTypes: ["violations"],
        });
        const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
        found.push(...serious.map(({ id, nodes }) => `${colorScheme}: ${id} at ${nodes[0].html}`));
      }
      return found;
    },
  };
}
