// What is known of a model: from the config first, then from the catalog.
import type { RateTable } from "@tollway/ledger";
import { type GatewayConfig, isHosted, type ModelConfig, type ProviderConfig, urlOf } from "../config.ts";
import { providerTypes } from "../providers/types.ts";
import type { Catalog, CatalogModel } from "./catalog.ts";
import { maxOutputOf } from "./max-output.ts";
import type { PriceList, PriceStep } from "./price-list.ts";

export interface Facts {
  /** Undefined if the price is not known. */
  prices: PriceList | undefined;
  contextWindow: number | undefined;
  maxOutputTokens: number | undefined;
}

type Cost = NonNullable<ModelConfig["cost"]>;

function stepsOf({ longContext, ...table }: Omit<Cost, "tiers">): PriceStep[] {
  if (!longContext) return [{ above: -1, table }];
  const { above, ...dearer } = longContext;
  const { output, webSearch, fileSearch, call }: RateTable = table;
  return [
    { above: -1, table },
    { above, table: { output, webSearch, fileSearch, call, ...dearer } },
  ];
}

/** A cost that lists no tiers is the operator's price for them all. */
function listOf({ tiers, ...cost }: Cost, source: string): PriceList {
  const usual = stepsOf(cost);
  const byTier = tiers && new Map(Object.entries(tiers).map(([tier, rates]) => [tier, stepsOf(rates)]));
  return { source, stepsFor: (_atMs, tier) => (byTier && tier !== undefined ? byTier.get(tier) : usual) };
}

/** A price for prompts beyond the listed window shows that a client can ask for a larger one. */
function windowOf({ prices, contextWindow = 0 }: CatalogModel): number | undefined {
  const dearestAbove = prices.stepsFor(Date.now(), undefined)?.at(-1)?.above ?? 0;
  return contextWindow > Math.max(dearestAbove, 0) ? contextWindow : undefined;
}

const FREE = listOf({ input: "0", output: "0" }, "self-hosted, with no cost given");

// A start asks twice, for its warnings and for its models, and the catalog's indexes need building only once.
let loaded: Promise<Catalog> | undefined;
const loadOnce = () => (loaded ??= import("./catalog.ts").then(({ loadCatalog }) => loadCatalog()));

export class FactFinder {
  readonly #catalog: Catalog | undefined;

  private constructor(catalog: Catalog | undefined) {
    this.#catalog = catalog;
  }

  /** The catalog is large, so it is loaded only if some provider could be in it. */
  static async open({ providers }: GatewayConfig): Promise<FactFinder> {
    const mayBeListed = (provider: ProviderConfig) =>
      provider.catalog ??
      (isHosted(provider) && (providerTypes[provider.type].catalog ?? provider.url?.startsWith("https:")));
    const isNeeded = Object.values(providers).some(mayBeListed);
    return new FactFinder(isNeeded ? await loadOnce() : undefined);
  }

  get catalogIds(): string[] {
    return this.#catalog?.providerIds ?? [];
  }

  catalogOf(provider: ProviderConfig): string | undefined {
    if (provider.catalog || !isHosted(provider)) return provider.catalog;
    // The URL comes first, since other makers serve OpenAI's and Anthropic's dialects at their own prices.
    return this.#catalog?.providerAt(urlOf(provider) ?? "") ?? providerTypes[provider.type].catalog;
  }

  listed(provider: ProviderConfig, upstreamName: string): CatalogModel | undefined {
    const catalogId = this.catalogOf(provider);
    return catalogId === undefined ? undefined : this.#catalog?.find(catalogId, upstreamName);
  }

  factsOf(provider: ProviderConfig, model: ModelConfig, upstreamName: string): Facts {
    const listed = this.listed(provider, upstreamName);
    const unlisted = isHosted(provider) || provider.catalog ? undefined : FREE;
    return {
      prices: model.cost ? listOf(model.cost, "the config") : (listed?.prices ?? unlisted),
      contextWindow: model.contextWindow ?? (listed && windowOf(listed)),
      maxOutputTokens: model.maxOutputTokens ?? (isHosted(provider) ? maxOutputOf(upstreamName) : undefined),
    };
  }
}
