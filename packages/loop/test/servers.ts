import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler, Server } from "@modelcontextprotocol/server";
import { onTestFinished } from "vitest";
import { gatewayModel } from "../src/index.ts";

export const KEY = "key-for-this-test";

export async function listen(handler) {
  const server = createServer(handler);
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}`;
}

/** The address of a server that this test started and stopped. */
export async function stoppedServer() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  await once(server.close(), "close");
  return url;
}

export const says = (content) => ({ body: { choices: [{ message: { content }, finish_reason: "stop" }] } });

export const call = (name, args = "{}", id = `id_${name}`) => ({ id, function: { name, arguments: args } });

export const calls = (tool_calls, finish_reason = "tool_calls") => ({
  body: { choices: [{ message: { content: null, tool_calls }, finish_reason }] },
});

/** Gives the replies in order, then repeats the last. A function is handed the response instead. */
export async function chatServer(...replies) {
  const requests = [];
  const url = await listen(async (request, response) => {
    requests.push({ path: request.url, headers: request.headers, body: await json(request) });
    const reply = replies[requests.length - 1] ?? replies.at(-1);
    if (typeof reply === "function") return reply(response);
    response.writeHead(reply.status ?? 200, reply.headers);
    response.end(typeof reply.body === "string" ? reply.body : JSON.stringify(reply.body));
  });
  return { url, requests, model: gatewayModel({ url, key: KEY, model: "fast" }) };
}

/** A real MCP server that lists one tool a page. `intercept` answers the later requests in its place. */
export async function mcpServer(handlers) {
  const names = Object.keys(handlers);
  const eras = new Set();
  const handle = toNodeHandler(
    createMcpHandler(({ era }) => {
      eras.add(era);
      const server = new Server({ name: "test", version: "1" }, { capabilities: { tools: {} } });
      server.setRequestHandler("tools/list", ({ params }) => {
        const index = Number(params?.cursor ?? 0);
        return {
          tools: [
            { name: names[index], description: `Does ${names[index]}.`, inputSchema: { type: "object" } },
          ],
          nextCursor: index + 1 < names.length ? String(index + 1) : undefined,
        };
      });
      server.setRequestHandler("tools/call", ({ params }, context) =>
        handlers[params.name](params.arguments, context.mcpReq.signal),
      );
      return server;
    }),
  );
  let interceptor;
  const url = await listen((request, response) => {
    if (interceptor) interceptor(response);
    else if (request.headers.authorization === `Bearer ${KEY}`) void handle(request, response);
    else response.writeHead(401).end("Unknown key.");
  });
  return { url: `${url}/mcp`, eras, intercept: (answer) => (interceptor = answer) };
}
