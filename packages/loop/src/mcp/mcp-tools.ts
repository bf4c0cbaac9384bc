import type { ElicitRequestFormParams, ElicitResult, Transport } from "@modelcontextprotocol/client";
import type { Endpoint } from "../http.ts";
import type { LoopTool } from "../tools.ts";

export interface McpOptions extends Partial<Endpoint> {
  /** In place of `url`: any transport of the MCP SDK, such as stdio. */
  transport?: Transport;
  /** Goes before each tool's name, to keep two servers' tools apart. */
  prefix?: string;
  /** Shows a server's form to a person. With it, Tollway asks here to `confirm` a call, and does not send it to review. */
  onElicit?: (
    form: ElicitRequestFormParams,
    context: { signal: AbortSignal },
  ) => ElicitResult | Promise<ElicitResult>;
}

export interface McpTools {
  tools: LoopTool[];
  close(this: void): Promise<void>;
}

/** Connects to an MCP server and lists its tools. `url` is the whole address, such as `https://example.com/mcp`. */
export async function mcpTools(options: McpOptions): Promise<McpTools> {
  // The SDK is many times the size of the loop, so it is loaded, and bundled, apart.
  const { connect } = await import("./client.ts");
  return connect(options);
}
