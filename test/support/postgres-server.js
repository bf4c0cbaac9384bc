// A PostgreSQL of its own, on loopback, in a temporary folder.
import { execFile, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { chownSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { findProgram, freePort } from "./programs.js";

const NOBODY = 65_534;

/** Not yet started. Its `url` names no database. */
export async function createPostgres() {
  const [initdb, control] = ["initdb", "pg_ctl"].map(findProgram);
  const folder = mkdtempSync(join(tmpdir(), "tollway-postgres-"));
  // PostgreSQL refuses to run as root.
  const owner = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (owner.uid) chownSync(folder, NOBODY, NOBODY);
  const options = { ...owner, cwd: folder, env: { PATH: "/usr/bin:/bin", PGDATA: join(folder, "data") } };
  const run = (program, ...args) => promisify(execFile)(program, args, options);

  const password = randomUUID();
  const port = await freePort();
  writeFileSync(join(folder, "password"), password);
  await run(initdb, "-U", "tollway", "--pwfile=password", "--auth=scram-sha-256", "-E", "UTF8", "--no-sync");
  return {
    url: `postgres://tollway:${password}@127.0.0.1:${port}`,
    start: (flags = "") =>
      run(control, "start", "-l", "log", "-o", `-h 127.0.0.1 -p ${port} -k '' -N 300 ${flags}`),
    pid: () => Number.parseInt(readFileSync(join(folder, "data/postmaster.pid"), "latin1")),
    /** `fast` ends the sessions and writes a checkpoint. `immediate` is a crash. */
    stop: (mode) => run(control, "stop", "-m", mode),
    /** Synchronous, so that it can be called as the process exits. */
    remove() {
      spawnSync(control, ["stop", "-m", "immediate"], options);
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
