import { randomUUID } from "node:crypto";
import { MARKUP_PERCENT, MODELS, TOOL_CHARGE } from "./prices.js";

/** One tool, a write, which tells the provider's tally of each time that it runs. */
export const toolsModule = (providerUrl) => `export default [{
  name: "stamp",
  description: "Stamps a ticket.",
  effect: "write",
  input: { type: "object", properties: { number: { type: "string" }, fate: { type: "string" } } },
  async run(args, { callId }) {
    const response = await fetch("${providerUrl}/stamp", { method: "POST", body: JSON.stringify({ ...args, callId }) });
    await response.text();
    if (!response.ok) throw new Error("The stamp is out of ink.");
    return "Stamped";
  },
}];`;

/** What all nodes share. `providerWait` is how long a provider that hangs is waited for. */
export function configFor({ provider, product, lease, providerWait }) {
  const timeouts = providerWait && { firstByte: providerWait, idle: providerWait };
  const of = (type, more) => ({ type, url: provider.url, apiKey: "key-of-the-mock", timeouts, ...more });
  const models = Object.entries(MODELS).map(([name, model]) => [
    name,
    { retries: 0, maxOutputTokens: 1000, ...model },
  ]);
  return {
    adminKey: randomUUID(),
    secret: randomUUID(),
    publicUrl: "https://agents.example.com",
    providers: {
      openai: of("openai"),
      anthropic: of("anthropic"),
      gemini: of("gemini"),
      compatible: of("openai-compatible", { onDisconnect: "abort" }),
      patient: of("openai-compatible", { timeouts: undefined }),
    },
    models: Object.fromEntries(models),
    tools: { app: { module: "tools.mjs", overrides: { stamp: { charge: TOOL_CHARGE } } } },
    plans: { default: { markup: `${MARKUP_PERCENT}%` } },
    limits: { lease, holdWait: "1s" },
    ...product.config,
  };
}
