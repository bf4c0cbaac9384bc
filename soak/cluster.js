// Three nodes behind nginx on one PostgreSQL, and everything that they talk to. All of it is on loopback.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { freePort, ROOT, scratchFolder, startServer } from "../bench/processes.js";
import { adminClient } from "../bench/proxies/tollway.js";
import { createPostgres } from "../test/support/postgres-server.js";
import { until } from "./common.js";
import { configFor, toolsModule } from "./config.js";
import { nginxCommand } from "./nginx.js";
import { createNode } from "./node.js";
import { startProduct } from "./product.js";
import { startProvider } from "./provider.js";

const SHORT_LIFE = [`--require=${join(ROOT, "test/support/lazy-wasm.cjs")}`];

/** `flags` are for Node. Resolves with what `trial(cluster)` does, having taken it all down again. */
export async function withCluster(
  { seed, short, lease, providerWait, flags = short ? SHORT_LIFE : [] },
  trial,
) {
  const folder = scratchFolder();
  const postgres = await createPostgres();
  process.on("exit", () => postgres.remove());
  await postgres.start();
  const postgresUrl = `${postgres.url}/postgres`;
  const pool = new pg.Pool({ connectionString: postgresUrl, max: 1 }).on("error", () => {});

  const provider = await startProvider(seed);
  const product = await startProduct();
  const config = configFor({ provider, product, lease, providerWait });
  writeFileSync(join(folder, "tools.mjs"), toolsModule(provider.url));
  const nodes = await Promise.all(
    ["node-1", "node-2", "node-3"].map((name) => createNode(name, { folder, config, postgresUrl, flags })),
  );
  const [port, nodePorts] = [await freePort(), nodes.map((node) => node.port)];
  const nginx = await startServer(nginxCommand(folder, port, nodePorts), { port, folder });
  try {
    await Promise.all(nodes.map((node) => node.start()));
    const cluster = {
      url: nginx.url,
      admin: adminClient(nginx.url, config.adminKey),
      nodes,
      postgres,
      provider,
      product,
      /** Straight to the database, to see what no route shows: which node has what. */
      query: async (sql, ...values) => (await pool.query(sql, values)).rows,
      untilReady: () => Promise.all(nodes.map((node) => until(`${node.name} to be ready`, node.isReady))),
    };
    await cluster.untilReady();
    return await trial(cluster);
  } finally {
    await Promise.all([nginx.stop(), pool.end(), ...nodes.map((node) => node.end("SIGKILL"))]);
    for (const each of [provider, product, ...nodes.map(({ link }) => link)]) each.close();
    postgres.remove();
  }
}
