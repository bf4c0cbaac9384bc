import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { inject } from "vitest";
import { onEnd } from "./lifetime.ts";

export const onPostgres = process.env.TOLLWAY_TEST_ENGINE === "postgres";

/** A folder that is deleted when the test ends. */
export function tempFolder() {
  const folder = mkdtempSync(join(tmpdir(), "tollway-test-"));
  onEnd(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Where an empty database is, on the engine that this tier runs on. */
export async function emptyDatabase() {
  if (!onPostgres) return join(tempFolder(), "tollway.db");
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  const server = String(inject("postgresUrl"));
  const client = new pg.Client(`${server}/postgres`);
  await client.connect();
  await client.query(`CREATE DATABASE ${name} STRATEGY file_copy`);
  await client.end();
  return `${server}/${name}`;
}
