// Where this node's runs reach it as clients: a loopback port of their own, which stays open while the
// public one drains. It knows only the tokens that it has handed out, and those are nowhere but in memory.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { type Caller, hashSecret, newSecret, readSecret } from "@tollway/accounts";
import { TollwayError } from "@tollway/base";
import { Agent, fetch as undiciFetch } from "undici";
import type { Host } from "./host.ts";

export interface Door {
  url: string;
  fetch: typeof fetch;
  admit(identify: () => Promise<Caller>): { key: string; revoke(this: void): void };
  close(): Promise<void>;
}

export async function openDoor(host: Host): Promise<Door> {
  const guests = new Map<string, () => Promise<Caller>>();
  const stranger = () =>
    Promise.reject(new TollwayError("invalid_credential", "This port is only for hosted runs."));
  // Only the client closes an idle connection, so no call is ever sent on one that has just been closed.
  const server = createServer({ keepAliveTimeout: 0 }, (request, response) => {
    const identify = guests.get(hashSecret(readSecret(request.headers) ?? "")) ?? stranger;
    host.serve(identify(), request, response);
  });
  // Workers would otherwise share one port.
  await once(server.listen({ host: "127.0.0.1", port: 0, exclusive: true }), "listening");
  server.on("error", (error) => host.log.error({ err: error }, "A run's connection could not be accepted"));
  // Each call has a deadline of its own, and fetch would cut a silent one off after five minutes.
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  const send: typeof undiciFetch = (url, init) => undiciFetch(url, { ...init, dispatcher });

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    fetch: send as unknown as typeof fetch,
    admit(identify) {
      const key = newSecret("twrun");
      guests.set(hashSecret(key), identify);
      return { key, revoke: () => void guests.delete(hashSecret(key)) };
    },
    async close() {
      server.close();
      server.closeAllConnections();
      await dispatcher.destroy();
    },
  };
}
