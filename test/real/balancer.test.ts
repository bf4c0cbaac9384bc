// deploy/nginx.conf in a real nginx, before stand-ins for nodes.
import { createServer } from "node:http";
import { expect, test } from "vitest";
import { nginxCommand } from "../../soak/nginx.js";
import { tempFolder } from "../support/database.ts";
import { listen } from "../support/network.ts";
import { freePort } from "../support/programs.ts";
import { request, start } from "../support/tollway.ts";

test("nginx avoids a node that is not ready, and relays the refusal when none is", async () => {
  const nodes = [false, true, true].map((isReady) => ({ isReady, calls: 0 }));
  const ports = [];
  for (const node of nodes) {
    const server = createServer(({ url }, response) => {
      if (url !== "/readyz") node.calls++;
      if (!node.isReady) response.writeHead(503).end("refused by a node");
      // A call stays open, as a stream does, so the node that refuses always has the fewest connections.
      else if (url === "/readyz") response.end();
      else response.flushHeaders();
    });
    ports.push((await listen(server)).split(":")[1]);
  }
  const [folder, port] = [tempFolder(), await freePort()];
  // As one process, it leaves no worker behind when it is killed.
  const [program, ...args] = nginxCommand(folder, port, ports, "master_process off;");
  start(program, args);
  const url = `http://127.0.0.1:${port}`;
  await expect.poll(async () => (await request(`${url}/readyz`)).status).toBe(200);

  const replies = [];
  const call = async () => replies.push(await fetch(`${url}/v1/messages`, { method: "POST", body: "{}" }));
  await expect.poll(async () => (await call(), nodes[1].calls + nodes[2].calls)).toBeGreaterThan(10);
  expect(nodes.reduce((sum, { calls }) => sum + calls, 0)).toBe(replies.length);

  for (const node of nodes) node.isReady = false;
  for (const path of ["/readyz", "/readyz", "/v1/messages"])
    expect(await request(url + path)).toMatchObject({ status: 503, text: "refused by a node" });
});
