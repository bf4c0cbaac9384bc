import { amount, duration, name, names, section, text } from "@tollway/base";
import { z } from "zod";

const override = z.strictObject({
  name: name.optional(),
  description: text(100_000).optional(),
  effect: z.enum(["read", "write", "destructive"]).optional(),
  approval: z.enum(["none", "confirm", "review"]).optional(),
  charge: amount.optional(),
  timeout: duration.optional(),
});

const source = z.strictObject({
  module: text(4096).refine((path) => path.trim(), "is empty. It must be the path of a module"),
  prefix: text(64).optional(),
  include: names.optional(),
  exclude: names.optional(),
  overrides: section(z.record(name, section(override))),
});

export const toolsConfig = section(z.record(name, source));
