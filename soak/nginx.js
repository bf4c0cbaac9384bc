import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { freePort, ROOT, startServer } from "../bench/processes.js";
import { findProgram } from "../test/support/programs.js";

const TEMPORARY = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
  (use) => `${use}_temp_path ${use};`,
);

/** Started by root, nginx looks for a group named nobody, which Debian does not have. */
const workersUser = () =>
  process.getuid() === 0 ? `user nobody ${execFileSync("id", ["-gn", "nobody"]).toString().trim()};` : "";

/** deploy/nginx.conf as it is shipped, but for its addresses and where it keeps its files. */
export async function startNginx(folder, nodePorts) {
  const port = await freePort();
  const config = readFileSync(join(ROOT, "deploy/nginx.conf"), "utf8")
    .replaceAll(/server tollway-(\d):4100/g, (_, number) => `server 127.0.0.1:${nodePorts[number - 1]}`)
    .replace("listen 8080", `listen 127.0.0.1:${port}`)
    .replace(/^http \{/m, `http { access_log off; ${TEMPORARY.join(" ")}`);
  if (/^\s*(server(?! 127\.0\.0\.1:| \{)|listen(?! 127\.0\.0\.1:)) /m.test(config))
    throw new Error("deploy/nginx.conf has an address that soak/nginx.js does not replace.");
  writeFileSync(join(folder, "nginx.conf"), config);
  const settings = `daemon off; pid nginx.pid; error_log stderr; ${workersUser()}`;
  const flags = ["-p", folder, "-c", "nginx.conf", "-e", "stderr", "-g", settings];
  return startServer([findProgram("nginx"), ...flags], { port, folder });
}
