import { scriptedConfig } from "./scripted.ts";
import { serve } from "./tollway.ts";

const plans = { pro: { markup: "30%", models: ["fast"], budgets: [{ limit: 20, period: "month" }] } };
export const serveWith = (config = {}) => serve(scriptedConfig({ plans, ...config }));

/** Follows `next` to the end. */
export async function pagesOf(server, path) {
  const pages = [];
  for (let after = ""; after !== null;) {
    const { data, next } = await server.adminOk("GET", `${path}&after=${encodeURIComponent(after)}`);
    pages.push(data.map(({ id }) => id));
    after = next;
  }
  return pages;
}
