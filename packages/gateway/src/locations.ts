// Where a prompt ends up. This can differ from `isHosted`, which says who bills for it.
import { isLoopback, type Location } from "@tollway/base";
import { isHosted, type ProviderConfig, urlOf } from "./config.ts";

/** Ollama passes a model with the tag `cloud` or `…-cloud` on to its maker's servers, whatever type it is given here. */
export const isCloudModel = (upstreamName: string): boolean =>
  /:(\s*|[^/:]*-)cloud\s*($|[:@])/i.test(upstreamName);

export function locationOf(provider: ProviderConfig, upstreamName = ""): Location {
  if (isCloudModel(upstreamName)) return "hosted";
  if (provider.location) return provider.location;
  const isProxied = provider.proxy !== undefined && !isLoopback(new URL(provider.proxy).hostname);
  const isOllamaCloud = /(^|\.)ollama\.com\.?$/.test(URL.parse(urlOf(provider) ?? "")?.hostname ?? "");
  return isHosted(provider) || isProxied || isOllamaCloud ? "hosted" : "self-hosted";
}

/** Tollway does not read such a request's body, which at Ollama can name a cloud model. */
export function passthroughLocationOf(provider: ProviderConfig): Location {
  return provider.type === "ollama" && !provider.location ? "hosted" : locationOf(provider);
}
