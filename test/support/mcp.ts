import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as LegacyClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as LegacyTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { onTestFinished } from "vitest";

export const ERAS = ["legacy", "modern"];

/** An official client of that protocol era, which is closed when the test ends. */
export async function connectMcp(era, url, headers) {
  const info = { name: "test", version: "1" };
  const isLegacy = era === "legacy";
  const client = isLegacy
    ? new LegacyClient(info)
    : new Client(info, { versionNegotiation: { mode: "auto" } });
  const Transport = isLegacy ? LegacyTransport : StreamableHTTPClientTransport;
  onTestFinished(() => client.close());
  await client.connect(new Transport(new URL(url), { requestInit: { headers } }));
  return {
    tools: async () => (await client.listTools()).tools,
    names: async () => (await client.listTools()).tools.map(({ name }) => name),
    call: (name, args = {}) => client.callTool({ name, arguments: args }),
  };
}
