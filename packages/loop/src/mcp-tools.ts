import {
  type CallToolResult,
  Client,
  type ContentBlock,
  isJSONRPCRequest,
  ProtocolErrorCode,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type Tool,
} from "@modelcontextprotocol/client";
import { MAX_TIMEOUT_MS, withDeadline } from "./deadline.ts";
import { bearer, httpUrl, networkCause } from "./http.ts";
import type { LoopTool, ToolResult } from "./tools.ts";
import { shorten, textOf } from "./values.ts";

const CONNECT_TIMEOUT_MS = 60_000;
const CLOSE_TIMEOUT_MS = 5000;
const MAX_PAGES = 1000;

/** The SDK keeps a call waiting after its stream has ended with no result, as when the server dies. */
class Transport extends StreamableHTTPClientTransport {
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport["send"]>) {
    if (!isJSONRPCRequest(message) || message.method !== "tools/call") return super.send(message, options);
    const error = {
      code: ProtocolErrorCode.InternalError,
      message: "the connection ended before the result, so the outcome is unknown.",
    };
    // The client drops this answer if the real one came first.
    const onRequestStreamEnd = () => this.onmessage?.({ jsonrpc: "2.0", id: message.id, error });
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}

/** Connects to an MCP server and lists its tools. `url` is the whole address, such as `https://example.com/mcp`. */
export async function mcpTools(options: {
  url: string;
  key: string;
  fetch?: typeof fetch;
}): Promise<{ tools: LoopTool[]; close: () => Promise<void> }> {
  const url = httpUrl(options.url);
  const transport = new Transport(url, {
    requestInit: { headers: { authorization: bearer(options.key) } },
    fetch: options.fetch,
  });
  const client = new Client(
    { name: "tollway-loop", version: "1" },
    { versionNegotiation: { mode: "auto" }, listMaxPages: MAX_PAGES },
  );

  async function list(signal: AbortSignal) {
    await client.connect(transport, { signal });
    // The SDK would say so on stdout, which belongs to the caller.
    if (!client.getServerCapabilities()?.tools) return [];
    // Given no cursor, the SDK walks all the pages.
    return (await client.listTools(undefined, { signal })).tools;
  }

  async function close() {
    // Frees the session of a server that keeps one. If that fails, the server expires it.
    const deadline = { timeoutMs: CLOSE_TIMEOUT_MS, late: "the session did not end" };
    await withDeadline(() => transport.terminateSession(), deadline).catch(() => {});
    await client.close();
  }

  try {
    const tools = await withDeadline(list, { timeoutMs: CONNECT_TIMEOUT_MS, late: "no answer" });
    return { tools: tools.map((tool) => toLoopTool(client, tool)), close };
  } catch (cause) {
    await close();
    throw new Error(`Could not list the tools at ${url.origin}${url.pathname}: ${describe(cause)}`, {
      cause,
    });
  }
}

function toLoopTool(client: Client, { name, description = "", inputSchema }: Tool): LoopTool {
  return {
    name,
    description,
    inputSchema,
    async call(args, { signal }) {
      try {
        // The signal carries the deadline. The SDK's own 60 s would cut off a tool that its server lets run.
        return toResult(
          await client.callTool({ name, arguments: args }, { signal, timeout: MAX_TIMEOUT_MS }),
        );
      } catch (cause) {
        throw new Error(`The call to ${name} failed: ${describe(cause)}`, { cause });
      }
    },
  };
}

function describe(error: unknown): string {
  return error instanceof SdkHttpError
    ? `HTTP ${error.status}. ${shorten(error.message)}`
    : networkCause(error);
}

function toResult({ content, structuredContent, isError, _meta }: CallToolResult): ToolResult {
  const parts = content.map(toText);
  // A server should repeat structured content as text, but not all do.
  if (structuredContent !== undefined && !content.some((block) => block.type === "text")) {
    parts.push(JSON.stringify(structuredContent));
  }
  return {
    text: parts.join("\n"),
    isError,
    callId: textOf(_meta?.["tollway/callId"]),
    errorCode: textOf(_meta?.["tollway/error"]),
  };
}

function toText(block: ContentBlock): string {
  switch (block.type) {
    case "text":
      return block.text;
    case "resource_link":
      return `[${block.name}](${block.uri})`;
    case "resource":
      return "text" in block.resource ? block.resource.text : `[${block.resource.uri}, not shown]`;
    default:
      return `[${block.mimeType}, not shown]`;
  }
}
