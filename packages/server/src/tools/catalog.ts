import { messageOf } from "@tollway/base";
import { type Catalog, createCatalog, type ToolSource } from "@tollway/tools";
import { type Config, idleNames, resolvePath } from "../config/load.ts";
import { UserError } from "../user-error.ts";
import { importTools } from "./module.ts";

/** Imports the config's tool modules, which runs their code. `builtIn` are sources that need no import. */
export async function loadCatalog(config: Config, builtIn: ToolSource[] = []): Promise<Catalog> {
  const sources = [...builtIn];
  for (const [name, { module, ...settings }] of Object.entries(config.tools)) {
    try {
      sources.push({ name, tools: await importTools(resolvePath(config.directory, module)), ...settings });
    } catch (error) {
      const message = `cannot be loaded: ${messageOf(error)}`;
      throw new UserError(config.describe({ path: ["tools", name, "module"], message }));
    }
  }
  try {
    const { tools, warnings } = createCatalog(sources);
    const idle = idleNames(
      config,
      "tools",
      tools.map(({ name }) => name),
    );
    return { tools, warnings: [...warnings, ...idle.map(config.describe)] };
  } catch (error) {
    const cause = messageOf(error);
    const source = sources.find(({ name }) => cause.startsWith(`Tool source "${name}"`));
    const path = source ? ["tools", source.name] : ["tools"];
    throw new UserError(config.describe({ path, message: `cannot be served. ${cause}` }));
  }
}
