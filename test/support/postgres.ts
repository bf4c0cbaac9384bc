// Vitest's global setup for the real tier: a PostgreSQL of its own, on loopback, in a temporary folder.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { findProgram, freePort } from "./programs.ts";

const NOBODY = 65_534;

export default async function startPostgres({ provide }) {
  const folder = mkdtempSync(join(tmpdir(), "tollway-postgres-"));
  // PostgreSQL refuses to run as root.
  const owner = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (owner.uid) chownSync(folder, NOBODY, NOBODY);
  const run = (program, ...args) =>
    execFileSync(findProgram(program), ["-D", join(folder, "data"), ...args], {
      ...owner,
      cwd: folder,
      env: { PATH: "/usr/bin:/bin" },
    });

  const password = randomUUID();
  const port = await freePort();
  writeFileSync(join(folder, "password"), password);
  run("initdb", "-U", "tollway", "--pwfile=password", "--auth=scram-sha-256", "-E", "UTF8", "--no-sync");
  run("pg_ctl", "start", "-l", "log", "-o", `-h 127.0.0.1 -p ${port} -k '' -N 300`);
  provide("postgresUrl", `postgres://tollway:${password}@127.0.0.1:${port}`);

  return () => {
    run("pg_ctl", "stop", "-m", "immediate");
    rmSync(folder, { recursive: true });
  };
}
