import { execFileSync } from "node:child_process";
import { createPostgres } from "../test/support/postgres-server.js";
import { findProgram } from "../test/support/programs.js";

/** With its default settings, so every commit is synced. It runs on this process's cores, and ends with it. */
export async function startPostgres() {
  const postgres = await createPostgres();
  process.on("exit", () => postgres.remove());
  await postgres.start();
  const version = /\d[\d.]+/.exec(
    execFileSync(findProgram("pg_ctl"), ["--version"], { encoding: "utf8" }),
  )[0];
  return { url: `${postgres.url}/postgres`, pid: postgres.pid(), version };
}
