// The SDK's server for one request of one caller.
import { INVALID_PARAMS, ProtocolError, Server, type ServerContext } from "@modelcontextprotocol/server";
import { callTool, type Host } from "./call.ts";
import type { ToolCaller } from "./caller.ts";
import type { Catalog } from "./catalog.ts";
import { errorResult } from "./result.ts";
import type { ToolContext } from "./tool.ts";
import { listTools, resolveCall } from "./view.ts";

export interface Serving<Caller> {
  info: { name: string; version: string };
  catalog: Catalog;
  host: Host<Caller>;
  /** Makes the endpoint's `close` wait for this work. */
  track: <Result>(work: Promise<Result>) => Promise<Result>;
}

export function serverFor<Caller extends ToolCaller>(serving: Serving<Caller>, caller: Caller): Server {
  const { info, catalog, host, track } = serving;
  const server = new Server(info, {
    capabilities: { tools: {} },
    cacheHints: { "tools/list": { ttlMs: 0, cacheScope: "private" } },
  });
  server.setRequestHandler("tools/list", () => ({ tools: listTools(catalog, caller) }));
  server.setRequestHandler("tools/call", async ({ params }, mcp) => {
    const call = resolveCall(catalog, caller, params.name, params.arguments ?? {});
    // The same for a tool that is hidden, so that nobody learns of it.
    if (!call) throw new ProtocolError(INVALID_PARAMS, `Unknown tool: ${params.name}`);
    if (typeof call === "string") return errorResult(call);

    const { signal: cancelled, inputResponses } = mcp.mcpReq;
    const exchange = { inputResponses, requestState: mcp.mcpReq.requestState<string>(), mcp };
    return track(callTool(host, { ...call, caller, cancelled, progress: progressSender(mcp), exchange }));
  });
  return server;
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
