import { request } from "node:http";
import { listen } from "../upstream.ts";

/** The suite cannot send a credential. This adds one, and leaves Host and Origin as they came. */
export async function forwarder() {
  let target;
  const { url } = await listen((req, res) => {
    const headers = { ...req.headers, authorization: `Bearer ${target.key}` };
    const onward = request(target.url, { method: req.method, headers }, (reply) => {
      res.writeHead(reply.statusCode, reply.headers).flushHeaders();
      reply.on("error", () => res.destroy()).pipe(res);
    });
    req.pipe(onward).on("error", () => res.destroy());
    res.on("close", () => res.writableEnded || onward.destroy());
  });
  return { url, aim: (url, key) => (target = { url, key }) };
}
