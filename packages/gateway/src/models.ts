import { type Caller, mayReach, permitLocations } from "@tollway/accounts";
import { closestPattern, isName, type Location, quote, TollwayError } from "@tollway/base";
import { LRUCache } from "lru-cache";
import type { Feature, GatewayConfig, ModelConfig } from "./config.ts";
import type { DialectName } from "./dialects/dialect.ts";
import { locationOf } from "./locations.ts";
import type { FactFinder } from "./prices/facts.ts";
import type { PriceList } from "./prices/price-list.ts";
import type { Provider } from "./providers/provider.ts";
import { Replicas } from "./providers/replicas.ts";

/** For a request with no cap to a model with no known maximum. Providers refuse a cap above their own. */
const DEFAULT_OUTPUT_TOKENS = 4096;
/** Among the largest there are, so that it still bounds a model whose window is not known. */
const DEFAULT_CONTEXT_WINDOW = 1_048_576;
const REMEMBERED_WILDCARD_NAMES = 1000;

/** Models that search, or choose another model, with no field in the request to say so. */
const FEATURES_BY_NAME: [RegExp, Feature][] = [
  [/sonar|compound|-search|deep-research|:online/i, "providerTools"],
  [/^openrouter\/|@preset\/|:nitro|model-router/i, "providerRouting"],
];

export interface Model {
  /** What clients ask for. */
  name: string;
  /** What the provider is asked for. */
  upstreamName: string;
  replicas: Replicas;
  /** The first replica. They are all of one type, so it speaks for them. */
  provider: Provider;
  /** Where a prompt ends up, for each replica. */
  locations: Map<Provider, Location>;
  dialects: DialectName[];
  prices: PriceList | undefined;
  /** Of another model at the same provider, which this one may call on. */
  pricesOf(upstreamName: string): PriceList | undefined;
  /** Only what the config states. A request's own cap is lowered to it. */
  maxOutputTokens: number | undefined;
  defaultOutputTokens: number;
  contextWindow: number;
  allow: Feature[];
  /** What the name itself asks for. */
  implies: Feature[];
  retries: number;
  fallbacks: string[];
}

/** What the `*` of a name stands for goes in place of the `*` of `model`, or is the whole upstream name. */
function upstreamNameOf(pattern: string, name: string, model: string | undefined): string {
  const star = pattern.indexOf("*");
  if (star < 0) return model ?? name;
  const matched = name.slice(star, name.length - (pattern.length - star - 1));
  return (model ?? "*").replace("*", () => matched);
}

export const locationsAmong = ({ locations }: Model, replicas: Provider[]): Location[] =>
  replicas.map((replica) => locations.get(replica) ?? "hosted");

const isReachable = (caller: Caller, { locations }: Model) =>
  [...locations.values()].some((location) => mayReach(caller, location));

/** Those of the replicas that this caller's data may go to. Throws if there is none. */
export function reachable(caller: Caller, model: Model, replicas = model.replicas.all): Provider[] {
  if (!caller.locations) return replicas;
  const locations = locationsAmong(model, replicas);
  const allowed = replicas.filter((_replica, at) => mayReach(caller, locations[at] as Location));
  if (allowed.length === 0) permitLocations(caller, model.name, locations);
  return allowed;
}

export class Models {
  readonly #configs: GatewayConfig["models"];
  readonly #facts: FactFinder;
  readonly #replicas = new Map<string, Replicas>();
  readonly #named = new Map<string, Model>();
  readonly #wildcards: string[] = [];
  readonly #matched = new LRUCache<string, Model>({
    maxSize: REMEMBERED_WILDCARD_NAMES,
    sizeCalculation: () => 1,
  });

  constructor(configs: GatewayConfig["models"], providers: Map<string, Provider>, facts: FactFinder) {
    this.#configs = configs;
    this.#facts = facts;
    for (const [name, config] of Object.entries(configs)) {
      this.#replicas.set(name, new Replicas(config.provider.map((each) => providers.get(each) as Provider)));
      if (name.includes("*")) this.#wildcards.push(name);
      else this.#named.set(name, this.#make(name, name));
    }
  }

  /** Without the wildcards, which stand for names that only the provider knows. */
  namesFor(caller: Caller, own: Models | undefined): string[] {
    const names = new Set([...this.#named.keys(), ...(own ? own.#named.keys() : [])]);
    return [...names].filter(
      (name) => caller.mayUseModel(name) && isReachable(caller, this.#lookUpFor(own, name) as Model),
    );
  }

  /** `own` are the tenant's own models, which take the place of these. */
  find(caller: Caller, name: string, own: Models | undefined): Model {
    const model = this.#lookUpFor(own, name);
    const help = "GET /v1/models lists those that this key may use.";
    if (!model) throw new TollwayError("model_not_found", `There is no model ${quote(name)}. ${help}`);
    if (!caller.mayUseModel(name)) {
      throw new TollwayError("not_allowed", `The model ${quote(name)} is not in this plan or key. ${help}`);
    }
    reachable(caller, model);
    return model;
  }

  #lookUpFor(own: Models | undefined, name: string): Model | undefined {
    return (own && own.#lookUp(name)) ?? this.#lookUp(name);
  }

  #lookUp(name: string): Model | undefined {
    return this.#named.get(name) ?? this.#matched.get(name) ?? this.#match(name);
  }

  /** By the provider's name for a model, since a client's name for one may stand for anything. */
  #pricesAt(provider: Provider, upstreamName: string): PriceList | undefined {
    const configured = [...this.#named.values()].find(
      (model) => model.upstreamName === upstreamName && model.replicas.all.includes(provider),
    );
    return configured?.prices ?? this.#facts.listed(provider.config, upstreamName)?.prices;
  }

  #match(name: string): Model | undefined {
    const pattern = isName(name) ? closestPattern(this.#wildcards, name) : undefined;
    // The name goes into some providers' paths.
    if (pattern === undefined || /^\.*$|\*/.test(upstreamNameOf(pattern, name, undefined))) return undefined;
    const model = this.#make(pattern, name);
    this.#matched.set(name, model);
    return model;
  }

  #make(pattern: string, name: string): Model {
    const config = this.#configs[pattern] as ModelConfig;
    const replicas = this.#replicas.get(pattern) as Replicas;
    const provider = replicas.all[0] as Provider;
    const upstreamName = upstreamNameOf(pattern, name, config.model);
    const {
      prices,
      maxOutputTokens,
      contextWindow = DEFAULT_CONTEXT_WINDOW,
    } = this.#facts.factsOf(provider.config, config, upstreamName);
    const implies = FEATURES_BY_NAME.filter(([names]) => provider.isHosted && names.test(upstreamName)).map(
      ([, feature]) => feature,
    );
    return {
      name,
      upstreamName,
      replicas,
      provider,
      locations: new Map(replicas.all.map((each) => [each, locationOf(each.config, upstreamName)])),
      dialects: provider.dialectsFor(upstreamName),
      prices,
      pricesOf: (other) => this.#pricesAt(provider, other),
      maxOutputTokens: config.maxOutputTokens,
      // Half the window leaves room for the prompt, without which vLLM refuses the request.
      defaultOutputTokens:
        config.maxOutputTokens ??
        Math.min(maxOutputTokens ?? DEFAULT_OUTPUT_TOKENS, Math.ceil(contextWindow / 2)),
      contextWindow,
      allow: config.allow,
      // An operator who names such a model has chosen it. Behind a wildcard, the client did.
      implies: pattern === name ? [] : implies,
      retries: config.retries,
      fallbacks: config.fallbacks,
    };
  }
}
