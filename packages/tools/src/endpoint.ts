import type { IncomingMessage, ServerResponse } from "node:http";
import { setImmediate } from "node:timers/promises";
import { toNodeHandler } from "@modelcontextprotocol/node";
import {
  createMcpHandler,
  INVALID_PARAMS,
  type Tool as ListedTool,
  ProtocolError,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import { type Admit, callTool, type ToolCaller } from "./call.ts";
import type { Catalog, CatalogTool } from "./catalog.ts";
import { readMessage, refuse } from "./request.ts";
import type { ToolContext } from "./tool.ts";

interface McpEndpointOptions<Caller> {
  catalog: Catalog;
  admit: Admit<Caller>;
  name?: string;
  version?: string;
  /** Exact origins, such as `https://app.example.com`. A request from any other gets 403. */
  allowedOrigins?: string[];
  /** Hears of faults on the host's side, such as a failed `settle`; not of a tool's or a client's errors. */
  onError?: (error: unknown) => void;
}

export interface McpEndpoint<Caller extends ToolCaller = ToolCaller> {
  /** Answers a request that the host has authenticated. Its body must still be unread. */
  handle(req: IncomingMessage, res: ServerResponse, caller: Caller): Promise<void>;
  /** Refuses new requests and ends the calls in flight. Resolves once they are all settled. */
  close(): Promise<void>;
}

/** Serves a catalog over MCP's Streamable HTTP, to clients of both protocol eras, with no sessions. */
export function createMcpEndpoint<Caller extends ToolCaller>(
  options: McpEndpointOptions<Caller>,
): McpEndpoint<Caller> {
  const { catalog, admit, name = "tollway", version = "0.0.0", allowedOrigins = [], onError } = options;
  const byName = new Map(catalog.tools.map((tool) => [tool.name, tool]));
  const listing = catalog.tools.map(toListing);
  const closing = new AbortController();
  const host = { admit, closing: closing.signal, report: (error: unknown) => onError?.(error) };
  const inFlight = new Set<Promise<unknown>>();

  function serverFor(caller: Caller): Server {
    const server = new Server(
      { name, version },
      { capabilities: { tools: {} }, cacheHints: { "tools/list": { ttlMs: 0, cacheScope: "private" } } },
    );
    server.setRequestHandler("tools/list", () => ({
      tools: listing.filter((tool) => caller.mayUseTool(tool.name)),
    }));
    server.setRequestHandler("tools/call", ({ params }, context) => {
      const tool = byName.get(params.name);
      // One answer for both, so that nobody learns of a tool that is hidden from them.
      if (!tool || !caller.mayUseTool(tool.name)) {
        throw new ProtocolError(INVALID_PARAMS, `Unknown tool: ${params.name}`);
      }
      const call = callTool(host, {
        tool,
        caller,
        args: params.arguments ?? {},
        cancelled: context.mcpReq.signal,
        progress: progressSender(context),
      });
      inFlight.add(call);
      return call.finally(() => inFlight.delete(call));
    });
    return server;
  }

  // `authInfo` is the SDK's only way to carry something from a request to the factory.
  const mcp = createMcpHandler(({ authInfo }) => serverFor(authInfo?.extra?.caller as Caller));

  return {
    async handle(req, res, caller) {
      const read = await readMessage(req, allowedOrigins);
      if (res.destroyed) return;
      if (!("body" in read)) return refuse(res, read);
      if (closing.signal.aborted) return refuse(res, { status: 503, message: "The server is stopping." });

      const authInfo = { token: "", clientId: "", scopes: [], extra: { caller } };
      const fetch = (request: Request) => mcp.fetch(request, { authInfo, parsedBody: read.body });
      await toNodeHandler({ fetch }, { onerror: host.report })(req, res, read.body);
    },

    async close() {
      closing.abort();
      // The extra turn lets the SDK send the last results, which closing it would drop.
      do {
        await Promise.allSettled(inFlight);
        await setImmediate();
      } while (inFlight.size > 0);
      await mcp.close();
    },
  };
}

function toListing({ name, description, effect, input }: CatalogTool): ListedTool {
  return {
    name,
    description,
    inputSchema: input.schema,
    annotations: { readOnlyHint: effect === "read", destructiveHint: effect === "destructive" },
  };
}

function progressSender({ mcpReq }: ServerContext): ToolContext["progress"] {
  const progressToken = mcpReq._meta?.progressToken;
  return ({ progress, total, message }) => {
    if (progressToken === undefined) return;
    const params = { progressToken, progress, total, message };
    // A client that has left is no reason to fail the tool.
    mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
  };
}
