// A whole node, which takes its config from the primary and not from the disk, so that all workers have the same.
import type { Worker } from "node:cluster";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { inspect } from "node:util";
import { TollwayError } from "@tollway/base";
import { serveUntil } from "../cli/serve.ts";
import type { ServerSignals } from "../cli/signals.ts";
import { loadConfig } from "../config/load.ts";
import { openServer, type Server } from "../server.ts";
import { UserError } from "../user-error.ts";
import { Channel, type PrimaryMethods, type Status, type WorkerMethods } from "./channel.ts";

export async function work(self: Worker, file: string, signals: ServerSignals): Promise<void> {
  // The primary asks for nothing but a stop until it hears that this is ready.
  let server: Server;
  let port = 0;
  const [stop, hurry] = [new AbortController(), new AbortController()];
  const status = (): Status => {
    const { logLevel, limits } = server.reloader.current.config;
    return { ...server.facts(), port, logLevel, drainMs: limits.shutdownDelay + limits.shutdownWait };
  };
  const primary = new Channel<PrimaryMethods>(self, {
    prepare: (files) => server.reloader.prepare(loadConfig(file, process.env, files)),
    discard: () => server.reloader.discard(),
    adopt: () => server.reloader.adopt().then(status),
    reseal: () => server.reloader.reseal(),
    sweep: () => server.reloader.current.rooms.ledger.sweepNow(),
    scrape: () => server.metrics.scrape(),
    stop: () => stop.abort(),
    hurry: () => hurry.abort(),
  } satisfies WorkerMethods);
  process.prependListener("disconnect", () => {
    // The primary is dead. Without this, Node would exit at once, and cut off the calls in flight.
    self.exitedAfterDisconnect = true;
    stop.abort();
  });

  async function open(): Promise<Server> {
    const briefing = await primary.ask("brief");
    const config = loadConfig(file, process.env, briefing.files);
    const { listen } = config;
    const choosePort = async () => (port = briefing.port ?? (listen.port || (await freePort(listen.host))));
    server = await openServer(config, { choosePort });
    server.reloader.isOk = briefing.isReloadOk;
    server.metrics.scrapeAll = () => primary.ask("scrapeAll");
    return server;
  }

  const either = (signal: Promise<void>, asked: AbortController) =>
    Promise.race([signal, once(asked.signal, "abort").then(() => {})]);
  const stops = { first: either(signals.first, stop), second: either(signals.second, hurry) };
  try {
    await serveUntil(stops, open, () => void primary.ask("ready", status()).catch(() => {}));
  } catch (error) {
    process.exitCode = 1;
    const isPlain = error instanceof UserError || error instanceof TollwayError;
    await primary.ask("failed", isPlain ? error.message : inspect(error)).catch(() => {});
  }
}

/** Node would share port 0 too, but would pick another once all workers had died. Any failure is left to the real listener. */
async function freePort(host: string): Promise<number> {
  const probe = createServer().listen({ host, port: 0, exclusive: true });
  try {
    await once(probe, "listening");
    return (probe.address() as AddressInfo).port;
  } catch {
    return 0;
  } finally {
    probe.close();
  }
}
