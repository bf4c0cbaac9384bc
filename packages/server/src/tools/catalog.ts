// From the config's `tools` to a catalog, with each mistake reported at its line.
import { messageOf } from "@tollway/base";
import { type Catalog, createCatalog, type ToolContext, type ToolSource } from "@tollway/tools";
import { type Config, idleNames, resolvePath } from "../config/load.ts";
import { UserError } from "../user-error.ts";
import { kindOf, type SourceConfig, type SourceKind } from "./config.ts";
import { importTools } from "./module.ts";

export interface Loading {
  /** What relative paths start from. */
  directory: string;
  /** Signs the JWT that a product gets. */
  token: (caller: ToolContext["caller"] | null, audience: string) => Promise<string>;
}

type Loader<Kind extends SourceKind> = (
  settings: SourceConfig<Kind> & { name: string },
  loading: Loading,
) => Promise<ToolSource>;

const notBuilt = () => Promise.reject(new Error("this kind of source is not built yet"));

const loaders: { [Kind in SourceKind]: Loader<Kind> } = {
  module: async ({ module, ...settings }, { directory }) => ({
    ...settings,
    tools: await importTools(resolvePath(directory, module)),
  }),

  openapi: async (settings, { directory, token }) =>
    (await import("./openapi.ts")).loadOpenApi({ ...settings, token }, directory),

  mcp: notBuilt,
};

function load(config: Config, token: Loading["token"], isWanted: (kind: SourceKind) => boolean) {
  const wanted = Object.entries(config.tools).filter(([, settings]) => isWanted(kindOf(settings)));
  return wanted.map(async ([name, settings]) => {
    const kind = kindOf(settings);
    try {
      const loader = loaders[kind] as Loader<SourceKind>;
      return await loader({ ...settings, name }, { directory: config.directory, token });
    } catch (error) {
      const message = `cannot be loaded: ${messageOf(error)}`;
      throw new UserError(config.describe({ path: ["tools", name, kind], message }));
    }
  });
}

/** Adds them in order. If one fails, all are closed, so that no process or connection is left behind. */
async function addAll(config: Config, catalog: Catalog, loading: Promise<ToolSource>[]): Promise<void> {
  const outcomes = await Promise.allSettled(loading);
  try {
    for (const outcome of outcomes) {
      if (outcome.status === "rejected") throw outcome.reason;
      add(config, catalog, outcome.value);
    }
  } catch (error) {
    await Promise.allSettled(loading.map(async (source) => (await source).close?.()));
    throw error;
  }
}

function add(config: Config, catalog: Catalog, source: ToolSource): void {
  try {
    catalog.add(source);
  } catch (error) {
    const message = `cannot be served. ${messageOf(error)}`;
    throw new UserError(config.describe({ path: ["tools", source.name], message }));
  }
}

/** Every source but other MCP servers. It imports the tool modules, which runs their code. */
export async function loadCatalog(
  config: Config,
  token: Loading["token"],
  { builtIn = [], strict = false }: { builtIn?: ToolSource[]; strict?: boolean },
): Promise<Catalog> {
  const catalog = createCatalog(builtIn, { strict });
  await addAll(
    config,
    catalog,
    load(config, token, (kind) => kind !== "mcp"),
  );
  return catalog;
}

/** A step of its own, since such a server may fetch Tollway's public keys before it answers. */
export const connectServers = (config: Config, token: Loading["token"], catalog: Catalog): Promise<void> =>
  addAll(
    config,
    catalog,
    load(config, token, (kind) => kind === "mcp"),
  );

export function warningsOf(config: Config, catalog: Catalog): string[] {
  const names = catalog.tools.map(({ name }) => name);
  return [...catalog.warnings, ...idleNames(config, "tools", names).map(config.describe)];
}
