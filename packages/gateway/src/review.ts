// What is wrong with a config that no single section of it shows, and what its models will cost.
import { closestPattern, messageOf, type Problem, quote, suggest } from "@tollway/base";
import type { GatewayConfig, ModelConfig, ProviderConfig } from "./config.ts";
import { type Facts, FactFinder } from "./prices/facts.ts";
import { readAuthorities } from "./providers/network.ts";
import { isDeploymentUrl } from "./providers/types.ts";

function* modelErrors(
  { providers, models }: GatewayConfig,
  name: string,
  model: ModelConfig,
): Generator<Problem> {
  const problem = (key: string, message: string) => ({
    path: ["models", name, key].filter(Boolean),
    message,
  });
  const known = Object.keys(providers);
  for (const missing of model.provider.filter((provider) => !known.includes(provider))) {
    yield problem(
      "provider",
      `names ${quote(missing)}, which is not under providers. ${suggest(missing, known)}`,
    );
  }
  if (new Set(model.provider.flatMap((provider) => providers[provider]?.type ?? [])).size > 1) {
    yield problem(
      "provider",
      "lists replicas of different types. For another kind of provider, use fallbacks",
    );
  }
  if (name.split("*").length > 2) yield problem("", "has more than one *");
  if (model.model?.includes("*") && !name.includes("*"))
    yield problem("model", "has a *, but the name has none");
  const isFixed = model.provider.some((provider) => isDeploymentUrl(providers[provider]?.url ?? ""));
  if (isFixed && (model.model ?? name).includes("*")) {
    yield problem(
      "provider",
      "has a deployment's URL, so a * would let clients choose the price of its one model",
    );
  }
  for (const fallback of model.fallbacks) {
    if (fallback.includes("*") || closestPattern(Object.keys(models), fallback) === undefined) {
      const help = suggest(fallback, Object.keys(models));
      yield problem("fallbacks", `names ${quote(fallback)}, which is not one model under models. ${help}`);
    }
  }
}

export function gatewayErrors(config: GatewayConfig): Problem[] {
  const errors = Object.entries(config.models).flatMap(([name, model]) => [
    ...modelErrors(config, name, model),
  ]);
  for (const [name, { ca }] of Object.entries(config.providers)) {
    try {
      if (ca) readAuthorities(ca);
    } catch (error) {
      errors.push({ path: ["providers", name, "ca"], message: `cannot be used: ${messageOf(error)}` });
    }
  }
  return errors;
}

/** Every name or pattern that a plan's `models` can refer to. A pass-through route is named by provider and path. */
export const modelNamesOf = ({ models, providers }: GatewayConfig): string[] => [
  ...Object.keys(models),
  ...Object.entries(providers).flatMap(([name, { passthrough = {} }]) =>
    Object.keys(passthrough).map((route) => name + route.slice(route.indexOf("/"))),
  ),
];

export interface PriceReport {
  /** A wildcard's facts are those that hold for all its models. */
  models: (Facts & { name: string; source: string })[];
  warnings: Problem[];
}

export async function reportPrices(config: GatewayConfig): Promise<PriceReport> {
  const finder = await FactFinder.open(config);
  const warnings: Problem[] = [];
  for (const [name, { catalog }] of Object.entries(config.providers)) {
    if (!catalog || finder.catalogIds.includes(catalog)) continue;
    const message = `is not in the price catalog. ${suggest(catalog, finder.catalogIds)}`;
    warnings.push({ path: ["providers", name, "catalog"], message });
  }
  const models = Object.entries(config.models).map(([name, model]) => {
    const provider = config.providers[model.provider[0] as string] as ProviderConfig;
    const upstreamName = model.model ?? name;
    const facts = finder.factsOf(provider, model, upstreamName);
    const catalog = upstreamName.includes("*") ? finder.catalogOf(provider) : undefined;
    const source =
      facts.prices?.source ?? (catalog && `the catalog's ${catalog} prices, by each model's name`);
    if (!source) {
      const message = "has no cost, and the price catalog does not list it, so calls to it are refused";
      warnings.push({ path: ["models", name], message });
    }
    return { name, ...facts, source: source ?? "no price: refused" };
  });
  return { models, warnings };
}
