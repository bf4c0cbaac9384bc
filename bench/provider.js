// The mock provider, as a process of its own. Each proxy calls it under /NAME, and GET /calls counts by that name.
import { createServer } from "node:http";
import { CHUNK_GAP_MS, delta, PATH, STREAM_ENDING, streamChunks, wholeCall } from "./messages.js";

const SLOW_MS = 500;
/** A larger request is never streamed, and is not searched. */
const SMALL_BYTES = 4096;

const calls = {};
const held = [];

// The second header makes nginx pass each chunk on as it comes, as the other proxies do.
const openStream = (response) =>
  response.writeHead(200, { "content-type": "text/event-stream", "x-accel-buffering": "no" });

function stream(response, chunkAt) {
  openStream(response);
  let sent = 0;
  const timer = setInterval(() => {
    const chunk = chunkAt(sent++);
    if (sent < streamChunks.length) return void response.write(chunk);
    clearInterval(timer);
    response.end(chunk);
  }, CHUNK_GAP_MS);
}

const stampAt = (index) =>
  delta({ content: `@${process.hrtime.bigint()}@` }) +
  (index === streamChunks.length - 1 ? STREAM_ENDING : "");

function hold(response) {
  openStream(response).write(streamChunks[0]);
  held.push(response);
}

function release() {
  const rest = Buffer.concat(streamChunks.slice(1));
  for (const response of held.splice(0)) response.end(rest);
}

function whole(response) {
  response.writeHead(200, { "content-type": "application/json", "content-length": wholeCall.reply.length });
  response.end(wholeCall.reply);
}

function answer({ url }, start, response) {
  if (url === "/calls") return void response.end(JSON.stringify(calls));
  if (url === "/release") return void response.end(release());
  if (!url.endsWith(PATH) || !start.includes('"messages"')) return void response.writeHead(400).end();
  const name = url.slice(1, -PATH.length);
  calls[name] = (calls[name] ?? 0) + 1;
  // Not parsed, since the provider shares its core with the load and must stay ahead of the proxy.
  if (start.includes("[slow]")) return void setTimeout(whole, SLOW_MS, response);
  if (!/"stream": ?true/.test(start)) return whole(response);
  if (start.includes("[held]")) return hold(response);
  stream(response, start.includes("[stamped]") ? stampAt : (index) => streamChunks[index]);
}

// Connections stay open while the other proxies have their turns.
createServer({ keepAliveTimeout: 600_000 }, (request, response) => {
  let start = "";
  request.on("data", (chunk) => (start += chunk.toString("latin1", 0, SMALL_BYTES - start.length)));
  request.on("end", () => answer(request, start, response));
}).listen({ port: Number(process.argv[2]), host: "127.0.0.1", backlog: 4096 });
