import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { messageOf } from "@tollway/base";
import { type Catalog, createCatalog, type ToolSource } from "@tollway/tools";
import type { Config } from "../config/load.ts";
import { UserError } from "../user-error.ts";

/** Imports the config's tool modules, which runs their code. `builtIn` are sources that need no import. */
export async function loadCatalog(config: Config, builtIn: ToolSource[] = []): Promise<Catalog> {
  const sources = [...builtIn];
  for (const [name, { module, ...settings }] of Object.entries(config.tools)) {
    try {
      const exported: { default?: unknown } = await import(
        pathToFileURL(resolve(config.directory, module)).href
      );
      sources.push({ name, tools: exported.default, ...settings });
    } catch (error) {
      const message = `cannot be loaded: ${messageOf(error).replace(/ imported from \S+catalog\.[jt]s$/, "")}`;
      throw new UserError(config.describe({ path: ["tools", name, "module"], message }));
    }
  }
  try {
    return createCatalog(sources);
  } catch (error) {
    const cause = messageOf(error);
    const source = sources.find(({ name }) => cause.startsWith(`Tool source "${name}"`));
    const path = source ? ["tools", source.name] : ["tools"];
    throw new UserError(config.describe({ path, message: `cannot be served. ${cause}` }));
  }
}
