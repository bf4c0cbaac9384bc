import { name } from "@tollway/base";
import { z } from "zod";
import { checkProvider, model, type ModelConfig, providerFields } from "../config.ts";

const MAX_ALIASES = 200;

const alias = model.pick({ model: true, maxOutputTokens: true, contextWindow: true, retries: true });

/** A provider as in the config, without what would reach the operator's files, network or prices. */
export const ownSettings = providerFields
  .omit({ proxy: true, ca: true, catalog: true, passthrough: true, replies: true })
  .extend({
    type: providerFields.shape.type.exclude(["test"]),
    models: z
      .record(
        name.refine((typed) => typed.split("*").length <= 2, "has more than one *"),
        alias,
      )
      .refine((models) => Object.keys(models).length > 0, "must name at least one model")
      .refine(
        (models) => Object.keys(models).length <= MAX_ALIASES,
        `may name at most ${MAX_ALIASES} models`,
      ),
  })
  .superRefine(checkProvider);

export type OwnSettings = z.output<typeof ownSettings>;

/** The account is the tenant's own, so there is nothing of the operator's to protect. But Tollway cannot follow a background response there. */
export const toModelConfig = (provider: string, settings: OwnSettings["models"][string]): ModelConfig => ({
  ...settings,
  provider: [provider],
  cost: { input: "0", output: "0" },
  allow: ["providerTools", "storedObjects", "serviceTiers", "providerRouting"],
  fallbacks: [],
});
