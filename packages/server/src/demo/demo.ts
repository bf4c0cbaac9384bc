import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { newSecret } from "@tollway/accounts";
import { overHttp } from "../cli/admin-client.ts";
import { stopSignals } from "../cli/signals.ts";
import { startServer } from "../server.ts";
import { loginPage } from "./diagrams/login.ts";
import { createDiagramProduct } from "./diagrams/product.ts";
import { chooseProvider, demoConfig, MODEL, type ProviderFlags } from "./setup.ts";
import { giveTour, heading } from "./tour.ts";

const USUAL_PORT = 4100;
const EDIT_FEE = { charge: "0.001" };

function invite(url: string, key: string, adminKey: string, modelLabel: string): void {
  const mcpConfig = {
    mcpServers: {
      diagrams: { type: "http", url: `${url}/mcp`, headers: { Authorization: `Bearer ${key}` } },
    },
  };
  heading("5. Your turn, as acme");
  console.log(`In an OpenAI SDK (${modelLabel}):

  const client = new OpenAI({ baseURL: "${url}/v1", apiKey: "${key}" });
  await client.chat.completions.create({ model: "${MODEL}", messages: [{ role: "user", content: "Hello" }] });

In an MCP client:

  ${JSON.stringify(mcpConfig)}

Or give your agent only the URL ${url}/mcp, with no key. It opens a browser, where you log in and allow it.

Then see what it was charged:

  curl "${url}/admin/v1/ledger?tenant=acme" -H "Authorization: Bearer ${adminKey}"

Serving at ${url}. Ctrl-C stops it, and deletes the demo's data.`);
}

export async function demo(flags: ProviderFlags & { port?: number; once?: boolean }): Promise<void> {
  const provider = await chooseProvider(flags);
  const product = createDiagramProduct();
  const overrides = { create_diagram: EDIT_FEE, add_box: EDIT_FEE, connect_boxes: EDIT_FEE };
  const adminKey = newSecret("twadmin");
  const signals = stopSignals();
  const directory = mkdtempSync(join(tmpdir(), "tollway-demo-"));
  process.on("exit", () => rmSync(directory, { recursive: true, force: true }));

  const site = createServer().listen(0, "127.0.0.1").unref();
  await once(site, "listening");
  const loginUrl = `http://127.0.0.1:${(site.address() as AddressInfo).port}/connect-agent`;
  const startAt = (port: number) =>
    startServer(demoConfig(provider, directory, port, adminKey, loginUrl), [
      { name: "diagrams", tools: product.tools, overrides },
    ]);
  const server = await (flags.port === undefined && !flags.once
    ? startAt(USUAL_PORT).catch(() => startAt(0))
    : startAt(flags.port ?? 0));

  try {
    const { url } = server;
    const logIn = loginPage(url, adminKey);
    site.on("request", (request, response) => void logIn(request, response));
    console.log(`Tollway demo: a small diagram product, opened to agents. The model is: ${provider.label}.`);
    if (!flags.provider)
      console.log(
        "Its replies are scripted; all else is real. For a real model, add --provider ollama or --provider URL.",
      );
    const stage = {
      url,
      admin: overHttp(url, adminKey),
      modelLabel: provider.label,
      diagramsOf: (tenant: string) => product.list(tenant),
    };
    const key = await Promise.race([giveTour(stage), signals.first]);
    if (!key || flags.once) return;
    invite(url, key, adminKey, provider.label);
    await signals.first;
  } finally {
    site.close().closeAllConnections();
    // The data is about to be deleted, so there is nothing to drain for.
    await server.stop(Promise.resolve());
  }
}
