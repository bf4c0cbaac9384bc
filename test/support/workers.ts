import { once } from "node:events";
import { Agent, request as httpRequest } from "node:http";
import { text as readAll } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { chatBody } from "./tollway.ts";

export const TWO = ["--workers", "2"];

/** The primary hands connections to its workers in turn, so two that are opened one after the other reach both. */
export async function connectToBoth({ url }) {
  const lines = [0, 1].map(() => {
    const agent = new Agent({ keepAlive: true, maxSockets: 1 });
    onTestFinished(() => agent.destroy());
    return async (path, key, body) => {
      const init = { agent, method: body ? "POST" : "GET", headers: { authorization: `Bearer ${key}` } };
      const [incoming] = await once(httpRequest(url + path, init).end(JSON.stringify(body)), "response");
      return { status: incoming.statusCode, headers: incoming.headers, text: await readAll(incoming) };
    };
  });
  for (const send of lines) await send("/healthz");
  return lines;
}

export const chat = (send, key) => send("/v1/chat/completions", key, chatBody());
