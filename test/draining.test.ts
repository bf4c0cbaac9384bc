import { once } from "node:events";
import { Agent, request as httpRequest } from "node:http";
import { connect } from "node:net";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { startGateway } from "./support/gateway.ts";
import { chatBody, request } from "./support/tollway.ts";

/** A client with one connection, which it keeps, and which never tries a call again. */
function keptConnection(url, key) {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  onTestFinished(() => agent.destroy());
  return async () => {
    const headers = { authorization: `Bearer ${key}` };
    const outgoing = httpRequest(`${url}/v1/chat/completions`, { method: "POST", headers, agent });
    const [incoming] = await once(outgoing.end(JSON.stringify(chatBody())), "response");
    await text(incoming);
    return [incoming.statusCode, incoming.headers.connection, outgoing.reusedSocket];
  };
}

const open = (url) => connect(Number(new URL(url).port), "127.0.0.1");

test("a stopping node serves what comes on an idle connection, or on one that it had not yet accepted", async () => {
  const { provider, tollway, key, chat } = await startGateway();
  const [used, unused] = [keptConnection(tollway.url, key), keptConnection(tollway.url, key)];
  expect(await used()).toEqual([200, "keep-alive", false]);
  await unused();
  provider.answer = () => {};
  const held = chat();
  await expect.poll(() => provider.calls.length).toBe(3);
  provider.answer = (call) => call.reply();

  void tollway.kill("SIGSTOP");
  const queued = Array.from({ length: 20 }, () => open(tollway.url));
  await Promise.all(queued.map((socket) => once(socket, "connect")));
  for (const socket of queued) socket.write("GET /healthz HTTP/1.1\r\nhost: tollway\r\n\r\n");
  const ended = tollway.kill("SIGTERM");
  void tollway.kill("SIGCONT");
  for (const [reply] of await Promise.all(queued.map((socket) => once(socket, "data"))))
    expect(String(reply)).toMatch(/^HTTP\/1.1 200/);

  const tryToConnect = () => {
    const socket = open(tollway.url);
    return once(socket, "connect").then(
      () => void socket.destroy(),
      ({ code }) => code,
    );
  };
  await expect.poll(tryToConnect).toBe("ECONNREFUSED");
  expect(await used()).toEqual([200, "close", true]);
  await provider.calls[2].reply();
  expect((await held).status).toBe(200);
  expect((await ended).code).toBe(0);
});

test("during shutdownDelay the node is not ready and still takes new connections, until a second signal", async () => {
  const { tollway, key } = await startGateway({ limits: { shutdownDelay: "1h" } });
  let code;
  void tollway.kill("SIGTERM").then((ended) => (code = ended.code));
  await tollway.printed(/Draining/);

  expect((await request(`${tollway.url}/readyz`)).status).toBe(503);
  expect((await request(`${tollway.url}/healthz`)).status).toBe(200);
  expect(await keptConnection(tollway.url, key)()).toEqual([200, "close", false]);
  // A signal that follows the first closely is taken for its echo.
  await expect.poll(() => code ?? void tollway.kill("SIGTERM")).toBe(0);
});
