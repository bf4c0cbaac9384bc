import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, vi } from "vitest";
import { tempFolder } from "./database.ts";
import { findProgram, freePort } from "./programs.ts";
import { start } from "./tollway.ts";

/** Resolves with the same database's URL by way of a PgBouncer in transaction mode, which ends with the test. */
export async function startPgBouncer(postgresUrl) {
  const url = new URL(postgresUrl);
  const folder = tempFolder();
  const port = await freePort();
  writeFileSync(join(folder, "users"), `"${url.username}" "${url.password}"\n`);
  writeFileSync(
    join(folder, "pgbouncer.ini"),
    [
      "[databases]",
      `* = host=${url.hostname} port=${url.port}`,
      "[pgbouncer]",
      "listen_addr = 127.0.0.1",
      `listen_port = ${port}`,
      "unix_socket_dir =",
      "auth_type = scram-sha-256",
      "auth_file = users",
      "pool_mode = transaction",
      // Few connections, taken in turn, so that whatever relies on a session shows.
      "default_pool_size = 5",
      "server_round_robin = 1",
      // It refuses to stay root.
      process.getuid?.() === 0 ? "user = nobody" : "",
    ].join("\n"),
  );
  const { output } = start(findProgram("pgbouncer"), ["pgbouncer.ini"], { cwd: folder });
  await vi.waitFor(() => expect(output.stderr).toContain("process up"), 20_000);
  url.port = String(port);
  return url.href;
}
