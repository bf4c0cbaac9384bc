// The tools' life in the server. With none in the config, nothing is loaded until /mcp is first asked for.
import type { Log } from "@tollway/base";
import type { Ledger } from "@tollway/ledger";
import type { Catalog, McpEndpoint, ToolSource } from "@tollway/tools";
import type { Config } from "../config/load.ts";
import type { Metrics } from "../metrics.ts";
import type { Records } from "../rooms.ts";
import type { Loading } from "./catalog.ts";
import type { TaggedCaller } from "./endpoint.ts";

export type Neighbours = Records & { ledger: Ledger; log: Log; metrics: Metrics };

export interface ToolRoom {
  /** Once Tollway listens: connects to other MCP servers. */
  open(neighbours: Neighbours): Promise<void>;
  endpoint: () => Promise<McpEndpoint<TaggedCaller>>;
  /** As it is now. */
  catalog: () => Promise<Catalog>;
  /** Those that are loaded so far. */
  sources: () => Catalog["sources"];
  /** Ends the streams that clients hold open. */
  drain(): void;
  close(): Promise<void>;
}

/** Rejects for a broken tool, which should stop the start and not a customer's first call. */
export async function prepareTools(config: Config, builtIn: ToolSource[]): Promise<ToolRoom> {
  let arrive: (neighbours: Neighbours) => void;
  const arrived = new Promise<Neighbours>((resolve) => (arrive = resolve));
  const token: Loading["token"] = async (caller, audience) => {
    const { productTokens, publicUrl } = await arrived;
    return productTokens.sign({ issuer: publicUrl(), audience, caller });
  };
  const later =
    (level: keyof Log): Log[keyof Log] =>
    (fields, message) =>
      void arrived.then(({ log }) => log[level](fields, message));
  const log = { info: later("info"), warn: later("warn") };
  const load = async () => (await import("./catalog.ts")).loadCatalog(config, token, { builtIn, log });
  const isConfigured = Object.keys(config.tools).length > 0;
  let catalog = isConfigured ? await load() : undefined;
  let serving: Promise<McpEndpoint<TaggedCaller>> | undefined;

  async function serve() {
    const { connectServers, warningsOf } = await import("./catalog.ts");
    const { meteredEndpoint } = await import("./endpoint.ts");
    const neighbours = await arrived;
    catalog ??= await load();
    await connectServers(config, token, catalog, neighbours.log);
    logWarnings(neighbours.log, catalog, (current) => warningsOf(config, current));
    return meteredEndpoint(catalog, neighbours);
  }

  const endpoint = () => (serving ??= serve());
  return {
    endpoint,
    catalog: () => endpoint().then(() => catalog as Catalog),
    sources: () => catalog?.sources ?? [],
    async open(neighbours) {
      arrive(neighbours);
      if (isConfigured) await endpoint();
    },
    drain: () => void serving?.then((each) => each.drain()).catch(() => {}),
    async close() {
      await serving?.then((each) => each.close()).catch(() => {});
      await catalog?.close();
    },
  };
}

/** Each once, as it appears. */
function logWarnings(log: Log, catalog: Catalog, read: (catalog: Catalog) => string[]): void {
  let known = new Set<string>();
  const logNew = () => {
    const warnings = read(catalog);
    for (const warning of warnings) if (!known.has(warning)) log.warn({}, warning);
    known = new Set(warnings);
  };
  logNew();
  catalog.watch(logNew);
}
