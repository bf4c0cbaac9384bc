import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as LegacyClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as LegacyTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { onTestFinished } from "vitest";
import { listen } from "../../../test/support/upstream.ts";
import { createCatalog, createMcpEndpoint, mcpSource } from "../src/index.ts";

export const ERAS = ["modern", "legacy"];

/** An endpoint in front of these servers. A client's bearer token is its tenant; `denied` lists "TENANT NAME". */
export async function front(...settings) {
  const [logs, entries, denied] = [[], [], []];
  const log = (level, message) => logs.push(`${level}: ${message}`);
  const sources = await Promise.all(settings.map((each) => mcpSource({ name: "up", log, ...each })));
  const catalog = createCatalog(sources);
  const endpoint = createMcpEndpoint({
    catalog,
    admit: async ({ tenant }, { name }) => ({
      id: `call_${tenant}`,
      settle: async (status) => void entries.push(`${tenant} ${name} ${status}`),
    }),
  });
  const { url } = await listen((req, res) => {
    const tenant = req.headers.authorization.slice("Bearer ".length);
    void endpoint.handle(req, res, { tenant, mayUseTool: (name) => !denied.includes(`${tenant} ${name}`) });
  });
  onTestFinished(() => endpoint.close().then(() => catalog.close()));

  /** `heard` collects the notifications. */
  async function connect(era = "modern", tenant = "acme", options = {}) {
    const info = { name: "test", version: "1" };
    const [client, Transport] =
      era === "legacy"
        ? [new LegacyClient(info), LegacyTransport]
        : [
            new Client(info, { versionNegotiation: { mode: "auto" }, ...options }),
            StreamableHTTPClientTransport,
          ];
    const heard = [];
    client.fallbackNotificationHandler = async ({ method, params }) =>
      void heard.push([method.replace("notifications/", ""), params?.data ?? params?.uri].join(" ").trim());
    const requestInit = { headers: { authorization: `Bearer ${tenant}` } };
    await client.connect(new Transport(new URL(url), { requestInit }));
    onTestFinished(() => client.close());
    return Object.assign(client, {
      heard,
      names: async () => (await client.listTools()).tools.map(({ name }) => name),
      call: (name, args = {}, extra = {}) =>
        client.callTool({ name, arguments: args }, ...(era === "legacy" ? [undefined, extra] : [extra])),
    });
  }
  return { url, catalog, endpoint, logs, entries, denied, connect };
}
