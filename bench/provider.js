// The mock provider, as a process of its own. Each proxy calls it under /NAME, and GET /calls counts by that name.
import { createServer } from "node:http";
import { CHUNK_GAP_MS, PATH, streamChunks, wholeCall } from "./messages.js";

const calls = {};

function stream(response) {
  // The second header makes nginx pass each chunk on as it comes, as the other proxies do.
  response.writeHead(200, { "content-type": "text/event-stream", "x-accel-buffering": "no" });
  let sent = 0;
  const timer = setInterval(() => {
    const chunk = streamChunks[sent++];
    if (sent < streamChunks.length) return void response.write(chunk);
    clearInterval(timer);
    response.end(chunk);
  }, CHUNK_GAP_MS);
}

function answer(request, body, response) {
  if (request.url === "/calls") return void response.end(JSON.stringify(calls));
  if (!request.url.endsWith(PATH) || !body.includes('"messages"')) return void response.writeHead(400).end();
  const name = request.url.slice(1, -PATH.length);
  calls[name] = (calls[name] ?? 0) + 1;
  // Not parsed, since the provider shares its core with the load and must stay ahead of the proxy.
  if (/"stream": ?true/.test(body)) return stream(response);
  response.writeHead(200, { "content-type": "application/json", "content-length": wholeCall.reply.length });
  response.end(wholeCall.reply);
}

// Connections stay open while the other proxies have their turns.
createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
  let body = "";
  request.on("data", (chunk) => (body += chunk.toString("latin1")));
  request.on("end", () => answer(request, body, response));
}).listen(Number(process.argv[2]), "127.0.0.1");
