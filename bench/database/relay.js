import { connect, createServer } from "node:net";
import { listen } from "../../soak/common.js";

/** Resolves with a URL for the same database, through a relay that holds back what is sent to it. */
export async function delayed(url, delayMs) {
  const target = new URL(url);
  const { hostname: host, port } = target;
  const relay = createServer({ noDelay: true }, (node) => {
    const server = connect({ host, port: Number(port), noDelay: true });
    // Timers of one length fire in order.
    node.on("data", (bytes) => setTimeout(() => server.write(bytes), delayMs));
    server.pipe(node);
    node.on("close", () => server.destroy());
    for (const socket of [node, server]) socket.on("error", () => node.destroy());
  });
  target.port = await listen(relay);
  return target.href;
}
