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
  module: text(4096),
  prefix: text(64).optional(),
  include: names.optional(),
  exclude: names.optional(),
  overrides: z.record(name, section(override)).optional(),
});

export const toolsConfig = section(z.record(name, source));
