import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setImmediate } from "node:timers/promises";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as LegacyClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as LegacyTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { onTestFinished } from "vitest";
import { type Admitted, createCatalog, createMcpEndpoint, type Tool, type ToolSource } from "../src/index.ts";

export const CLIENTS = ["v1", "v2 default", "v2 modern"] as const;

const callers = {
  acme: { tenant: "acme", user: "ann", secret: "key-1", mayUseTool: () => true },
  globex: { tenant: "globex", user: null, secret: "key-2", mayUseTool: (name: string) => name !== "premium" },
};

interface Options extends Pick<ToolSource, "overrides" | "bind" | "search"> {
  allowedOrigins?: string[];
  /** Runs inside `admit`: throws to refuse, or replaces parts of the admission. */
  onAdmit?: () => Partial<Admitted>;
}

export function tool(name: string, run: Tool["run"], input?: unknown): Tool {
  return { name, description: `The ${name} tool.`, effect: "read", run, input: input as Tool["input"] };
}

export function textOf(result: unknown): string {
  return (result as { content: { text?: string }[] }).content.map(({ text }) => text).join("\n");
}

/** Serves tools on loopback until the test ends. Each entry lists every status that it was settled with. */
export async function serve(tools: unknown[], { allowedOrigins, onAdmit, ...settings }: Options = {}) {
  const entries: { tenant: string; name: string; source: string; charge: string; settled: string[] }[] = [];
  const errors: unknown[] = [];
  const endpoint = createMcpEndpoint({
    catalog: createCatalog([{ name: "app", tools, ...settings }]),
    allowedOrigins,
    onError: (error) => errors.push(error),
    async admit({ tenant }, call) {
      const replaced = onAdmit?.();
      const settled: string[] = [];
      entries.push({ tenant, ...call, settled });
      async function settle(status: string) {
        await setImmediate();
        settled.push(status);
      }
      return { id: `call_${entries.length}`, settle, ...replaced };
    },
  });
  const server = createServer((req, res) => {
    void endpoint.handle(
      req,
      res,
      req.headers.authorization === "Bearer globex" ? callers.globex : callers.acme,
    );
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}/mcp`);
  onTestFinished(async () => {
    await endpoint.close();
    server.closeAllConnections();
    await once(server.close(), "close");
  });

  async function connect(kind: (typeof CLIENTS)[number], tenant: keyof typeof callers = "acme") {
    const info = { name: "test", version: "1" };
    const options = { requestInit: { headers: { authorization: `Bearer ${tenant}` } } };
    const client =
      kind === "v1"
        ? new LegacyClient(info)
        : new Client(info, kind === "v2 modern" ? { versionNegotiation: { mode: "auto" } } : {});
    if (client instanceof LegacyClient) await client.connect(new LegacyTransport(url, options));
    else await client.connect(new StreamableHTTPClientTransport(url, options));
    onTestFinished(() => client.close());

    const call = (name: string, args?: Record<string, unknown>, extra?: Parameters<Client["callTool"]>[1]) =>
      client instanceof LegacyClient
        ? client.callTool({ name, arguments: args }, undefined, extra)
        : client.callTool({ name, arguments: args }, extra);
    return { client, call };
  }

  const statuses = () => entries.map(({ settled }) => settled.join("+"));
  return { url, endpoint, entries, errors, statuses, connect };
}
