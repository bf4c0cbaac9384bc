import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "../test/support/programs.js";

const TEMPORARY = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
  (use) => `${use}_temp_path ${use};`,
);

/** Started by root, nginx looks for a group named nobody, which Debian does not have. */
const workersUser = () =>
  process.getuid() === 0 ? `user nobody ${execFileSync("id", ["-gn", "nobody"]).toString().trim()};` : "";

/** deploy/nginx.conf as it is shipped, but for its addresses and where it keeps its files. */
export function nginxCommand(folder, port, nodePorts, moreSettings = "") {
  const config = readFileSync(new URL("../deploy/nginx.conf", import.meta.url), "utf8")
    .replaceAll(/server tollway-(\d):4100/g, (_, number) => `server 127.0.0.1:${nodePorts[number - 1]}`)
    .replace("listen 8080", `listen 127.0.0.1:${port}`)
    .replace(/^http \{/m, `http { access_log off; ${TEMPORARY.join(" ")}`);
  if (/^\s*(server(?! 127\.0\.0\.1:| \{)|listen(?! 127\.0\.0\.1:)) /m.test(config))
    throw new Error("deploy/nginx.conf has an address that soak/nginx.js does not replace.");
  writeFileSync(join(folder, "nginx.conf"), config);
  const settings = `daemon off; pid nginx.pid; error_log stderr; ${workersUser()} ${moreSettings}`;
  const flags = ["-p", folder, "-c", "nginx.conf", "-e", "stderr", "-g", settings];
  return [findProgram("nginx"), ...flags];
}
