// A local MCP server. Its argument is its era; a `fragile` one exits at any first request but initialize.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";

const [era] = process.argv.slice(2);
const hints = { readOnlyHint: true };
const tools = ["about", "die", "spawn"].map((name) => ({
  name,
  inputSchema: { type: "object" },
  annotations: hints,
}));

function call({ name, _meta }) {
  if (name === "die") process.exit(3);
  const child = name === "spawn" ? spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)"]) : undefined;
  const about = { pid: child?.pid ?? process.pid, env: process.env, cwd: process.cwd(), _meta };
  return { content: [], structuredContent: about };
}

console.error(`pid ${process.pid}`);
console.log("Starting up, which is not JSON");
if (era === "modern") {
  const { Server } = await import("@modelcontextprotocol/server");
  const { serveStdio } = await import("@modelcontextprotocol/server/stdio");
  serveStdio(() => {
    const server = new Server({ name: "local", version: "1" }, { capabilities: { tools: {} } });
    server.setRequestHandler("tools/list", () => ({ tools }));
    server.setRequestHandler("tools/call", ({ params }) => call(params));
    return server;
  });
} else {
  const serverInfo = { name: "local", version: "1" };
  const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
  const answers = {
    initialize: () => ({
      protocolVersion: "2025-06-18",
      capabilities: { tools: {}, logging: {} },
      serverInfo,
    }),
    "tools/list": () => ({ tools }),
    "tools/call"(params) {
      send({ method: "notifications/message", params: { level: "error", data: "a secret" } });
      return call(params);
    },
  };
  // It outlives the end of its input, as careless servers do.
  setTimeout(() => {}, 60_000);
  for await (const line of createInterface({ input: process.stdin })) {
    const { id, method, params } = JSON.parse(line);
    if (id === undefined) continue;
    if (answers[method]) send({ id, result: answers[method](params) });
    else if (era === "fragile") process.exit(1);
    else send({ id, error: { code: -32601, message: "Method not found" } });
  }
}
