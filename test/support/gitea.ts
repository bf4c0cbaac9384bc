// A Gitea of its own, on loopback and SQLite, with everything that reaches outside turned off.
import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { tempFolder } from "./database.ts";
import { findProgram, freePort } from "./programs.ts";

const NOBODY = 65_534;

const settings = (port) => `
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
[cron.update_checker]
ENABLED = false
[mirror]
ENABLED = false
[repository]
DISABLE_MIGRATIONS = true
[actions]
ENABLED = false
[indexer]
ISSUE_INDEXER_TYPE = db
[log]
LEVEL = Error
`;

/** Resolves with its URL, and the name and access token of its one user. It ends with the test. */
export async function startGitea() {
  const [folder, port, user] = [tempFolder(), await freePort(), "tester"];
  const config = join(folder, "app.ini");
  writeFileSync(config, settings(port));
  // Gitea refuses to run as root.
  const owner = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (owner.uid) for (const path of [folder, config]) chownSync(path, NOBODY, NOBODY);
  const options = { ...owner, cwd: folder, env: { PATH: "/usr/bin:/bin", HOME: folder, USER: "gitea" } };
  const command = (...args) =>
    [findProgram("gitea"), ["--work-path", folder, "--config", config, ...args]] as const;

  const server = spawn(...command("web"), { ...options, stdio: ["ignore", "ignore", "inherit"] });
  const ended = once(server, "close");
  onTestFinished(() => (server.kill("SIGKILL"), ended));
  const url = `http://127.0.0.1:${port}`;
  await expect.poll(async () => (await fetch(`${url}/api/healthz`)).ok, { timeout: 60_000 }).toBe(true);

  const account = ["--username", user, "--password", randomUUID(), "--email", `${user}@example.invalid`];
  const flags = ["--must-change-password=false", "--access-token"];
  const printed = execFileSync(...command("admin", "user", "create", ...account, ...flags), options);
  return { url, user, token: /\b[\da-f]{40}\b/.exec(printed.toString())[0] };
}
