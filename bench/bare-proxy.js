// The floor for a gateway in Node: it parses a request and a whole reply, and forwards the bytes as they came.
import { createServer } from "node:http";
import { Pool } from "undici";

const [port, providerUrl] = process.argv.slice(2);
const { origin, pathname } = new URL(providerUrl);
const pool = new Pool(origin);
const headers = ["content-type", "application/json"];

const streamTo = (response) => ({
  onRequestStart() {},
  onResponseStart: (_, status) => response.writeHead(status, { "content-type": "text/event-stream" }),
  onResponseData(controller, chunk) {
    if (response.write(chunk)) return;
    controller.pause();
    response.once("drain", () => controller.resume());
  },
  onResponseEnd: () => response.end(),
  onResponseError: () => response.destroy(),
});

function wholeTo(response) {
  const chunks = [];
  return {
    onRequestStart() {},
    onResponseStart: (_, status) => (response.statusCode = status),
    onResponseData: (_, chunk) => chunks.push(chunk),
    onResponseEnd() {
      const body = Buffer.concat(chunks);
      JSON.parse(body.toString());
      response.writeHead(response.statusCode, {
        "content-type": "application/json",
        "content-length": body.length,
      });
      response.end(body);
    },
    onResponseError: () => response.destroy(),
  };
}

createServer((request, response) => {
  const chunks = [];
  request.on("data", (chunk) => chunks.push(chunk));
  request.on("end", () => {
    const body = Buffer.concat(chunks);
    const { stream } = JSON.parse(body.toString());
    pool.dispatch(
      { method: "POST", path: pathname + request.url, headers, body },
      stream ? streamTo(response) : wholeTo(response),
    );
  });
}).listen(Number(port), "127.0.0.1");
