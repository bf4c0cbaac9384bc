// What things cost, worked out with none of Tollway's code. Amounts are billionths of a dollar.

/** Each model's provider, and its dollars for a million tokens. Its name is also its name upstream. */
export const MODELS = {
  gpt: { provider: "openai", cost: { input: 1, cacheRead: 0.1, output: 2 } },
  claude: { provider: "anthropic", cost: { input: 1.5, cacheRead: 0.15, output: 2.5 } },
  gemini: { provider: "gemini", cost: { input: 0.3, cacheRead: 0.075, output: 2.5 } },
  llama: { provider: "compatible", cost: { input: 0.777, cacheRead: 0.777, output: 1.333 } },
  embedder: { provider: "openai", cost: { input: 0.13 } },
  retried: { provider: "openai", cost: { input: 1, cacheRead: 0.5, output: 3 }, retries: 1 },
  backed: { provider: "compatible", cost: { input: 1, cacheRead: 1, output: 1 }, fallbacks: ["claude"] },
  patient: { provider: "patient", cost: { input: 1, cacheRead: 0.1, output: 2 } },
};

export const MARKUP_PERCENT = 30n;
export const TOOL_CHARGE = "0.0001";

export function nanosOf(dollars) {
  const [whole, fraction = ""] = String(dollars).split(".");
  return BigInt(whole + fraction.padEnd(9, "0"));
}

export const sumOf = (items, dollarsOf) => items.reduce((sum, item) => sum + nanosOf(dollarsOf(item)), 0n);

/** Exact, and then rounded once, half up. */
export function priceOf(model, usage) {
  const { cost } = MODELS[model];
  const exact = Object.keys(cost).reduce((sum, kind) => sum + nanosOf(cost[kind]) * BigInt(usage[kind]), 0n);
  const at = (percent) => (exact * percent + 50_000_000n) / 100_000_000n;
  return { cost: at(100n), charge: at(100n + MARKUP_PERCENT) };
}
