import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, startServer } from "./processes.js";
import { adminClient, serveCommand } from "./proxies/tollway.js";

/** Starts Tollway with one tenant, whose key is in `headers`. `module` is the text of `tools.mjs`. */
export async function serveTools(config, { folder, module = "", core }) {
  const [file, port, adminKey] = [join(folder, "tollway.json"), await freePort(), randomUUID()];
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "tools.mjs"), module);
  writeFileSync(file, JSON.stringify({ listen: port, database: "tollway.db", adminKey, ...config }));
  const server = await startServer(serveCommand(file), { port, folder, core });
  const admin = adminClient(server.url, adminKey);
  await admin("PUT", "/tenants/acme", {});
  const { secret } = await admin("POST", "/tenants/acme/keys", {});
  return { ...server, admin, headers: { authorization: `Bearer ${secret}` } };
}
