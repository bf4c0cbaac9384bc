// The tools' life in the server. One endpoint serves one set of tools after another, so its streams outlast a reload.
import type { Log } from "@tollway/base";
import type { Catalog, McpEndpoint, ToolSource } from "@tollway/tools";
import type { Config } from "../config/load.ts";
import type { Records, Rooms } from "../rooms.ts";
import type { TaggedCaller } from "./endpoint.ts";
import { KeptSources } from "./kept-sources.ts";
import { type Supplies, ToolSet } from "./set.ts";

export type Neighbours = Records & Pick<Rooms, "ledger" | "log" | "metrics" | "tracers">;

export interface ToolRoom {
  /** Once Tollway listens at `url`: connects to other MCP servers. */
  open(neighbours: Neighbours, url: string): Promise<void>;
  endpoint: () => Promise<McpEndpoint<TaggedCaller>>;
  /** As it is now. */
  catalog: () => Promise<Catalog>;
  /** Those that are loaded so far. */
  sources: () => Catalog["sources"];
  /** Another config's tools, ready to take over. If it rejects, nothing is left open. */
  prepare(config: Config): Promise<ToolSet>;
  /** Serves them from now on. Resolves when the calls to the earlier ones have ended, and those are closed. */
  replace(next: ToolSet, neighbours: Neighbours): Promise<void>;
  /** Ends the streams that clients hold open. */
  drain(): void;
  close(): Promise<void>;
}

export async function prepareTools(config: Config, builtIn: ToolSource[], log: Log): Promise<ToolRoom> {
  let onListening: (signing: Awaited<Supplies["signing"]>) => void;
  const signing: Supplies["signing"] = new Promise((resolve) => (onListening = resolve));
  const supplies: Supplies = { builtIn, kept: new KeptSources(), log, signing };
  let set = await ToolSet.load(config, supplies);
  let neighbours: Neighbours;
  let serving: Promise<McpEndpoint<TaggedCaller>> | undefined;
  let served: McpEndpoint<TaggedCaller> | undefined;

  /** With the set that is in force by the time that it is loaded. */
  async function load() {
    const making = await import("./endpoint.ts");
    for (;;) {
      const loading = set;
      const catalog = await loading.connect();
      if (loading === set) return { ...making, catalog };
    }
  }

  async function serve() {
    const { meteredEndpoint, catalog } = await load();
    served = meteredEndpoint(catalog, neighbours);
    await set.logWarnings();
    return served;
  }

  const endpoint = () => (serving ??= serve());
  return {
    endpoint,
    catalog: () => endpoint().then(() => set.connect()),
    sources: () => set.sources,
    async open(first, url) {
      neighbours = first;
      onListening({ productTokens: first.productTokens, url });
      if (set.isConfigured) await endpoint();
    },
    async prepare(nextConfig) {
      const next = await ToolSet.load(nextConfig, supplies);
      try {
        if (next.isConfigured) await Promise.all([next.connect(), endpoint()]);
        return next;
      } catch (error) {
        await next.close();
        throw error;
      }
    },
    async replace(next, nextNeighbours) {
      const old = set;
      [set, neighbours] = [next, nextNeighbours];
      if (served) {
        const { meteredOptions, catalog } = await load();
        await Promise.all([served.replace(meteredOptions(catalog, neighbours)), next.logWarnings()]);
      }
      await old.close();
    },
    drain: () => void serving?.then((each) => each.drain()).catch(() => {}),
    async close() {
      // A server that has not answered yet is not waited for. If it is a program, it ends with this process.
      await served?.close();
      await set.close();
    },
  };
}
