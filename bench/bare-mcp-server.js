// The floor for a tool call: the SDK's low-level server with one tool, no auth, no checks and no record.
import { createServer } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, Server } from "@modelcontextprotocol/server";

const handler = createMcpHandler(() => {
  const server = new Server({ name: "bare", version: "1" }, { capabilities: { tools: {} } });
  server.setRequestHandler("tools/call", ({ params }) => ({
    content: [{ type: "text", text: `Hello, ${String(params.arguments.name)}` }],
  }));
  return server;
});

const handle = toNodeHandler(handler);
createServer((request, response) => void handle(request, response)).listen(
  Number(process.argv[2]),
  "127.0.0.1",
);
