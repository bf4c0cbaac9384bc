import { calcPrice, type ModelInfo, type Provider, waitForUpdate } from "@pydantic/genai-prices";
import { LRUCache } from "lru-cache";
import { providerFinder } from "./catalog-hosts.ts";
import { bareName, stemOf, stemsOf } from "./catalog-names.ts";
import { scheduleOf } from "./catalog-schedule.ts";
import type { PriceList } from "./price-list.ts";

export interface Catalog {
  /** The id of the provider that a base URL belongs to. */
  providerAt(url: string): string | undefined;
  providerIds: string[];
  /** Undefined unless the name is certainly a listed model's, and its prices can be metered exactly. */
  find(providerId: string, model: string): CatalogModel | undefined;
}

export interface CatalogModel {
  prices: PriceList;
  contextWindow: number | undefined;
}

const SOURCE = "genai-prices 0.1.13";
const REMEMBERED_NAMES = 256;

export async function loadCatalog(): Promise<Catalog> {
  // No updater is ever registered, so this is the data that ships in the package.
  const providers = (await waitForUpdate()) ?? [];
  const shelves = new Map<string, Shelf>();
  return {
    providerAt: providerFinder(providers),
    providerIds: providers.map(({ id }) => id),
    find(providerId, model) {
      let shelf = shelves.get(providerId);
      if (!shelf) {
        const provider = providers.find(({ id }) => id === providerId);
        if (!provider) return undefined;
        shelf = new Shelf(provider, providers);
        shelves.set(providerId, shelf);
      }
      return shelf.find(model);
    },
  };
}

/** The models that one provider serves: its own, and those of the makers whose prices it follows. */
class Shelf {
  readonly #providerId: string;
  readonly #byStem = new Map<string, Map<ModelInfo, CatalogModel>>();
  readonly #recent = new LRUCache<string, CatalogModel>({ max: REMEMBERED_NAMES });

  constructor(provider: Provider, providers: Provider[]) {
    this.#providerId = provider.id;
    const makers = providers.filter(({ id }) => provider.fallback_model_providers?.includes(id));
    for (const owner of [provider, ...makers]) {
      for (const model of owner.models) this.#add(owner.id, model);
    }
  }

  find(requested: string): CatalogModel | undefined {
    const remembered = this.#recent.get(requested);
    if (remembered) return remembered;

    const name = bareName(this.#providerId, requested);
    const candidates = this.#byStem.get(stemOf(this.#providerId, name));
    if (!candidates) return undefined;

    // A stem forgets the snapshot and the region, either of which can change the price. The library knows them.
    const chosen = calcPrice({}, name, { providerId: this.#providerId })?.model;
    const found = chosen && candidates.get(chosen);
    if (found) this.#recent.set(requested, found);
    return found;
  }

  #add(ownerId: string, model: ModelInfo): void {
    // A maker's service tiers say nothing of what a reseller charges for its own.
    const variants = ownerId === this.#providerId ? (model.price_variants ?? []) : [];
    const isFree = ownerId === "openrouter" && model.id.endsWith(":free");
    const stepsFor = scheduleOf(isFree ? { input_mtok: 0, output_mtok: 0 } : model.prices, variants);
    if (!stepsFor) return;

    const prices = { source: `${SOURCE}: ${ownerId}/${model.id}`, stepsFor };
    const entry = { prices, contextWindow: model.context_window };
    for (const stem of stemsOf(this.#providerId, model)) {
      const candidates = this.#byStem.get(stem) ?? new Map<ModelInfo, CatalogModel>();
      this.#byStem.set(stem, candidates.set(model, entry));
    }
  }
}
