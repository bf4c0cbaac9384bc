import { Rates } from "@tollway/ledger";
import { type Feature, isHosted, type ModelConfig } from "./config.ts";
import type { Provider } from "./providers.ts";

/** For a request with no cap to a model with no stated maximum. Providers refuse a cap above their own. */
const DEFAULT_OUTPUT_TOKENS = 4096;
/** Among the largest there are, so that it still bounds a model whose window is not stated. */
const DEFAULT_CONTEXT_WINDOW = 1_048_576;

const FREE = new Rates({ input: "0", output: "0" });

export interface Model {
  /** What clients ask for. */
  name: string;
  /** What the provider is asked for. */
  upstreamName: string;
  provider: Provider;
  /** Undefined if the price is not known. A model with no output rate can only embed. */
  costRates: Rates | undefined;
  pricesOutput: boolean;
  maxOutputTokens: number | undefined;
  defaultOutputTokens: number;
  contextWindow: number;
  allow: Feature[];
}

export function toModel(name: string, config: ModelConfig, provider: Provider): Model {
  const contextWindow = config.contextWindow ?? DEFAULT_CONTEXT_WINDOW;
  const unstatedRates = isHosted(provider.config) ? undefined : FREE;
  return {
    name,
    upstreamName: config.model ?? name,
    provider,
    costRates: config.cost ? new Rates(config.cost) : unstatedRates,
    pricesOutput: !config.cost || config.cost.output !== undefined,
    maxOutputTokens: config.maxOutputTokens,
    // Half the window leaves room for the prompt, without which vLLM refuses the request.
    defaultOutputTokens:
      config.maxOutputTokens ?? Math.min(DEFAULT_OUTPUT_TOKENS, Math.ceil(contextWindow / 2)),
    contextWindow,
    allow: config.allow,
  };
}
