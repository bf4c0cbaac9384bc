// One real node, which keeps its port across restarts, and what its log has said.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, startServer } from "../bench/processes.js";
import { serveCommand } from "../bench/proxies/tollway.js";
import { Counts } from "./common.js";
import { startLink } from "./link.js";

export async function createNode(name, { folder, config, postgresUrl, flags }) {
  const database = new URL(postgresUrl);
  const link = await startLink(Number(database.port));
  database.port = link.port;
  const port = await freePort();
  const file = join(folder, `${name}.json`);
  writeFileSync(file, JSON.stringify({ ...config, listen: port, database: database.href }));
  let server;
  let isMeantToEnd = false;

  function onLine(line) {
    const { level, msg, err, entry, sample } = JSON.parse(line);
    if (sample) node.samples.push(sample);
    if (msg === "Draining") node.isDraining = true;
    if (entry) node.loggedEntries.add(entry.id);
    if (level === "error") node.errors.add(err ? `${msg} (${err.message})` : msg);
  }

  const node = {
    name,
    port,
    url: `http://127.0.0.1:${port}`,
    link,
    errors: new Counts(),
    /** The ids of entries that it could only log, because another node had settled the call. */
    loggedEntries: new Set(),
    samples: [],
    crashes: [],
    async start() {
      const started = await startServer(serveCommand(file, flags), { port, folder, onLine });
      [server, isMeantToEnd, node.isDraining, node.pid] = [started, false, false, started.pid];
      void started.ended.then(() => isMeantToEnd || node.crashes.push(started.output()));
    },
    signal: (signal) => server.signal(signal),
    /** Resolves with the exit code. */
    end(signal) {
      isMeantToEnd = true;
      server?.signal(signal);
      return server?.ended;
    },
    isReady: () =>
      fetch(`${node.url}/readyz`).then(
        async (response) => (await response.text(), response.ok),
        () => false,
      ),
  };
  return node;
}
