import {
  duration,
  httpUrl,
  integer,
  name,
  type Problem,
  quote,
  scalar,
  section,
  suggest,
} from "@tollway/base";
import { tokenRates } from "@tollway/ledger";
import { z } from "zod";
import { type ProviderTypeName, providerTypes } from "./provider-types.ts";
import { testReplies } from "./test-provider/script.ts";

export const MAX_OUTPUT_TOKENS = 10_000_000;

// Trimmed, since a key pasted from a file often ends in a line break.
const headerValue = scalar("printable ASCII text on one line", (typed) =>
  /^[ -~]{0,8192}$/.test(typed.trim()) ? typed.trim() : undefined,
);

const headerName = z
  .string()
  .regex(/^[\w-]+$/, "is not a header's name")
  .regex(
    /^(?!(host|connection|content-.*|.*-encoding|upgrade|expect|keep-alive)$)/i,
    "is set by Tollway itself",
  );

const provider = z
  .strictObject({
    type: z.enum(Object.keys(providerTypes) as ProviderTypeName[]),
    url: httpUrl.optional(),
    apiKey: headerValue.optional(),
    headers: z.record(headerName, headerValue).optional(),
    location: z.enum(["hosted", "self-hosted"]).optional(),
    onDisconnect: z.enum(["abort", "drain"]).optional(),
    capField: z.enum(["max_tokens", "max_completion_tokens"]).optional(),
    timeout: duration.refine((ms) => ms > 0, "must be more than 0").prefault("10m"),
    replies: testReplies.optional(),
  })
  .superRefine(({ type, url, apiKey, replies }, context) => {
    const complain = (key: string, message: string) =>
      context.addIssue({ code: "custom", path: [key], message });
    if (type === "test") {
      if (url) complain("url", "does not apply: the test provider runs inside Tollway");
      return;
    }
    if (replies) complain("replies", "applies only to a provider of type test");
    if (!url && !providerTypes[type].url) complain("url", `is required for a provider of type ${type}`);
    if (!url && !apiKey && providerTypes[type].needsKey) complain("apiKey", `is required to reach ${type}`);
  });

const feature = z.enum(["providerTools", "storedObjects", "serviceTiers", "background", "providerRouting"]);

const model = z.strictObject({
  provider: name,
  model: name.optional(),
  cost: tokenRates.optional(),
  maxOutputTokens: integer(1, MAX_OUTPUT_TOKENS).optional(),
  contextWindow: integer(1, 100_000_000).optional(),
  allow: z.array(feature).default([]),
});

export const gatewayConfig = {
  providers: section(z.record(name, provider)),
  models: section(z.record(name, model)),
};

export type ProviderConfig = z.output<typeof provider>;
export type ModelConfig = z.output<typeof model>;
export type Feature = z.output<typeof feature>;

export interface GatewayConfig {
  providers: Record<string, ProviderConfig>;
  models: Record<string, ModelConfig>;
}

export const isHosted = ({ type, location }: ProviderConfig): boolean =>
  (location ?? providerTypes[type].location) === "hosted";

/** What no single section shows. */
export function reviewModels({ providers, models }: GatewayConfig): {
  errors: Problem[];
  warnings: Problem[];
} {
  const errors: Problem[] = [];
  const warnings: Problem[] = [];
  for (const [modelName, model] of Object.entries(models)) {
    const provider = Object.hasOwn(providers, model.provider) ? providers[model.provider] : undefined;
    if (!provider) {
      const help = suggest(model.provider, Object.keys(providers));
      const message = `names ${quote(model.provider)}, which is not under providers. ${help}`;
      errors.push({ path: ["models", modelName, "provider"], message });
    } else if (!model.cost && isHosted(provider)) {
      warnings.push({ path: ["models", modelName], message: "has no cost, so calls to it are refused" });
    }
  }
  return { errors, warnings };
}
