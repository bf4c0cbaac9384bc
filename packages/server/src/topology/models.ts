// Where each model runs, and the providers and proxies that prompts reach on the way.
import { closestPattern, type Location, matchesPattern } from "@tollway/base";
import type { TopologyHost, TopologyModel, TopologyWarning } from "@tollway/client";
import {
  isCloudModel,
  locationOf,
  type ModelConfig,
  passthroughLocationOf,
  type ProviderConfig,
  urlOf,
} from "@tollway/gateway";
import type { Config } from "../config/load.ts";
import { isPlainOffLoopback, originOf } from "./addresses.ts";
import { allows, faulty, reaches, type Scope, type Terms } from "./scope.ts";
import { hostedFallback, plainHttp, sealedProvider, unchargedModel } from "./warnings.ts";

interface Offer {
  providers: Record<string, ProviderConfig>;
  models: Record<string, ModelConfig>;
  terms: Terms[];
  exceptions: Scope["exceptions"];
  /** Its models are listed even if no plan allows them. */
  isWhole: boolean;
  tenant?: string;
}

export interface ModelPart {
  models: TopologyModel[];
  hosts: TopologyHost[];
  warnings: TopologyWarning[];
}

export function describeModels(config: Config, scope: Scope): ModelPart {
  const aliases = scope.tenant ? scope.own.flatMap(({ models }) => Object.keys(models)) : [];
  const isReplaced = (name: string) => aliases.some((alias) => matchesPattern(alias, name));
  const models = Object.fromEntries(Object.entries(config.models).filter(([name]) => !isReplaced(name)));
  const { isWhole, exceptions } = scope;
  const parts = [
    describeOffer({ providers: config.providers, models, terms: scope.terms, exceptions, isWhole }),
    ...scope.own.map(({ name, provider, models, terms, tenant }) =>
      provider
        ? describeOffer({
            providers: { [name]: provider },
            models,
            terms: [terms],
            exceptions: [],
            isWhole,
            tenant,
          })
        : { models: [], hosts: [], warnings: [sealedProvider(tenant, name)] },
    ),
  ];
  return {
    models: parts.flatMap((part) => part.models),
    hosts: parts.flatMap((part) => part.hosts),
    warnings: parts.flatMap((part) => part.warnings),
  };
}

function describeOffer(offer: Offer): ModelPart {
  const { providers, isWhole } = offer;
  const models = [
    ...Object.entries(offer.models).map(([name, model]) => describeModel(offer, name, model)),
    ...Object.entries(providers).flatMap(([name, provider]) => describeRoutes(offer, name, provider)),
  ].filter(({ plans }) => isWhole || plans.length > 0);
  const used = new Set(models.flatMap(({ replicas }) => replicas.map(({ host }) => host)));
  const shown = Object.entries(providers).filter(([name]) => isWhole || used.has(idOf(offer, name)));
  return {
    models,
    hosts: shown.flatMap(([name, provider]) => hostsOf(offer, name, provider, models)),
    warnings: [
      ...Object.entries(offer.models).flatMap(([name, model]) => reviewModel(offer, name, model)),
      ...shown.flatMap(([name, provider]) => reviewProxy(name, provider)),
    ],
  };
}

const idOf = ({ tenant }: Offer, provider: string) =>
  tenant === undefined ? `provider:${provider}` : `own:${encodeURIComponent(tenant)}:${provider}`;

/** Whether some name matches both. A model's name has at most one `*`. */
function overlaps(pattern: string, name: string): boolean {
  const [head = "", tail = ""] = name.split("*");
  const parts = pattern.split("*");
  const [first = "", last = ""] = [parts[0], parts.at(-1)];
  return (head.startsWith(first) || first.startsWith(head)) && (tail.endsWith(last) || last.endsWith(tail));
}

function mayName({ models }: Offer, terms: Terms, name: string): boolean {
  if (!terms.models || !name.includes("*")) return allows(terms.models, name);
  return terms.models.some((pattern) =>
    pattern.includes("*") ? overlaps(pattern, name) : closestPattern(Object.keys(models), pattern) === name,
  );
}

/** `name` is a name under `models`, or one that a wildcard there stands for. */
function replicasOf(offer: Offer, name: string): TopologyModel["replicas"] {
  const model = offer.models[closestPattern(Object.keys(offer.models), name) ?? ""];
  return (model?.provider ?? []).map((provider) => ({
    host: idOf(offer, provider),
    location: locationOf(
      offer.providers[provider] as ProviderConfig,
      model?.model?.replace("*", () => name) ?? name,
    ),
  }));
}

/** Where a call to this model can go under these terms, before any fallback. */
const locationsUnder = (offer: Offer, terms: Terms, name: string): Location[] =>
  mayName(offer, terms, name)
    ? replicasOf(offer, name).flatMap(({ location }) => (reaches(terms, location) ? location : []))
    : [];

function describeModel(offer: Offer, name: string, model: ModelConfig): TopologyModel {
  const { isWhole, tenant } = offer;
  const users = offer.terms.filter((terms) => locationsUnder(offer, terms, name).length > 0);
  const isShown = (isOpenTo: (terms: Terms) => boolean) => isWhole || users.some(isOpenTo);
  return {
    name,
    model: model.model ?? (name.includes("*") ? "*" : name),
    replicas: replicasOf(offer, name).filter(({ location }) => isShown((terms) => reaches(terms, location))),
    fallbacks: model.fallbacks.filter((next) =>
      isShown((terms) => locationsUnder(offer, terms, next).length > 0),
    ),
    allow: model.allow,
    plans: users.map(({ plan }) => plan),
    tenant,
  };
}

function describeRoutes(offer: Offer, name: string, provider: ProviderConfig): TopologyModel[] {
  const location = passthroughLocationOf(provider);
  const routes = Object.keys(provider.passthrough ?? {}).map(
    (route) => name + route.slice(route.indexOf("/")),
  );
  return [...new Set(routes)].map((route) => ({
    name: route,
    model: null,
    replicas: [{ host: idOf(offer, name), location }],
    fallbacks: [],
    allow: [],
    plans: offer.terms
      .filter((terms) => allows(terms.models, route) && reaches(terms, location))
      .map(({ plan }) => plan),
  }));
}

function hostsOf(
  offer: Offer,
  name: string,
  provider: ProviderConfig,
  models: TopologyModel[],
): TopologyHost[] {
  const { tenant } = offer;
  const id = idOf(offer, name);
  const url = urlOf(provider);
  const hasCredential = provider.apiKey ?? provider.aws ?? provider.headers ?? URL.parse(url ?? "")?.search;
  const host: TopologyHost = {
    id,
    kind: "provider",
    name,
    address: url ? originOf(url) : "loopback",
    location: locationOf(provider),
    gets: "prompts and attachments",
    identity: hasCredential ? `the ${tenant === undefined ? "operator" : "tenant"}'s key` : "none",
    via: provider.proxy && `proxy:${name}`,
    tenant,
  };
  const hosts = [host];
  if (provider.proxy) {
    const gets = url?.startsWith("https:") ? "encrypted traffic" : "prompts, replies and the provider's key";
    const identity = new URL(provider.proxy).username ? "the operator's login" : "none";
    hosts.push({
      id: `proxy:${name}`,
      kind: "proxy",
      name,
      address: originOf(provider.proxy),
      location: null,
      gets,
      identity,
    });
  }

  const mayGoOn = ({ model, replicas }: TopologyModel) =>
    replicas.some((replica) => replica.host === id) &&
    (isCloudModel(model ?? "") ||
      (provider.type === "ollama" && (model?.endsWith("*") ?? !provider.location)));
  if (
    host.location === "self-hosted" &&
    models.some(mayGoOn) &&
    offer.terms.some((terms) => reaches(terms, "hosted"))
  ) {
    const cloud = { name: `${name} cloud`, address: "https://ollama.com", location: "hosted" } as const;
    hosts.push({
      ...host,
      ...cloud,
      id: `cloud:${id}`,
      gets: "prompts to cloud models",
      identity: "Ollama's sign-in",
      via: id,
    });
  }
  return hosts;
}

function reviewModel(offer: Offer, name: string, model: ModelConfig): TopologyWarning[] {
  const hostedStandIns = (terms: Terms) =>
    locationsUnder(offer, terms, name).includes("self-hosted")
      ? [name, ...model.fallbacks].filter((each) => locationsUnder(offer, terms, each).includes("hosted"))
      : [];
  const exposed = faulty(offer, (terms) => hostedStandIns(terms).length > 0);
  const isFreeUnder = ({ charges = {} }: Terms) => {
    const { input, output } = charges[closestPattern(Object.keys(charges), name) ?? ""] ?? {};
    return input === "0" && output === "0";
  };
  const costs = model.cost ? model.cost.input !== "0" || (model.cost.output ?? "0") !== "0" : undefined;
  const uncharged = faulty(offer, (terms) => {
    const locations = locationsUnder(offer, terms, name);
    return isFreeUnder(terms) && locations.length > 0 && (costs ?? locations.includes("hosted"));
  });
  return [
    ...(exposed.length > 0
      ? [hostedFallback(name, [...new Set(exposed.flatMap(hostedStandIns))], exposed)]
      : []),
    ...uncharged.map((terms) => unchargedModel(terms, name)),
  ];
}

/** A tunnel is encrypted from end to end, but the login that opens it is not. */
function reviewProxy(name: string, provider: ProviderConfig): TopologyWarning[] {
  const { proxy } = provider;
  if (!proxy || !isPlainOffLoopback(proxy)) return [];
  const isSafe = urlOf(provider)?.startsWith("https:") && !new URL(proxy).username;
  return isSafe ? [] : [plainHttp("proxy of", name, originOf(proxy))];
}
