import { type Database, isLocked, type Reader, type Spelling, type Transaction } from "./database.ts";
import { readSeal, refuseIfSealed } from "./seal.ts";

/** A package's tables. Its version is the number of steps, so a released step is never changed: add another. */
export interface Schema {
  part: string;
  steps: ((spelling: Spelling) => string[])[];
}

/** Each part's version. */
export type Versions = Map<string, number>;

/** For one statement that builds an index over a whole ledger, and for those who wait for it. */
export const LONG_WORK_MS = 3_600_000;

export const lockSchema = (transaction: Transaction): Promise<void> => transaction.lock(["schema\n"]);

export async function tableNames(reader: Reader, spelling: Spelling): Promise<string[]> {
  const names = (await reader.all<{ name: string }>(spelling.tableNames)).map(({ name }) => name);
  return names.filter((name) => name.startsWith("tollway_")).sort();
}

export async function inspect(reader: Reader, spelling: Spelling) {
  const tables = await tableNames(reader, spelling);
  const rows = tables.includes("tollway_schema")
    ? await reader.all<{ part: string; version: bigint }>("SELECT part, version FROM tollway_schema")
    : [];
  const versions: Versions = new Map(rows.map((row) => [row.part, Number(row.version)]));
  return { tables, versions, seal: await readSeal(reader, tables) };
}

/** A part that is in the database and not among the schemas counts as newer too. */
export function refuseIfNewer(versions: Versions, schemas: Schema[]): void {
  for (const [part, version] of versions) {
    const known = schemas.find((schema) => schema.part === part)?.steps.length;
    if (known !== undefined && version <= known) continue;
    const how =
      known === undefined
        ? `it has ${part} tables, which this one does not know`
        : `its ${part} tables are at version ${version}, and this one knows up to ${known}`;
    throw new Error(`it was written by a newer Tollway (${how}). Upgrade Tollway`);
  }
}

export const isCurrent = (versions: Versions, schemas: Schema[]): boolean =>
  schemas.every(({ part, steps }) => versions.get(part) === steps.length);

export async function applySteps(
  transaction: Transaction,
  spelling: Spelling,
  schemas: Schema[],
  versions: Versions,
): Promise<void> {
  await transaction.run(
    "CREATE TABLE IF NOT EXISTS tollway_schema (part TEXT PRIMARY KEY, version BIGINT NOT NULL)",
  );
  for (const { part, steps } of schemas) {
    if (versions.get(part) === steps.length) continue;
    for (const sql of steps.slice(versions.get(part) ?? 0).flatMap((step) => step(spelling))) {
      await transaction.run(sql);
    }
    await transaction.run(
      `INSERT INTO tollway_schema (part, version) VALUES (?, ?)
       ON CONFLICT (part) DO UPDATE SET version = excluded.version`,
      [part, steps.length],
    );
  }
}

/** Throws if the database must not be used. Without `areAll`, parts other than these are left alone. */
export async function usableVersions(reader: Reader, spelling: Spelling, schemas: Schema[], areAll: boolean) {
  const { versions, seal } = await inspect(reader, spelling);
  refuseIfSealed(seal);
  const isOurs = ([part]: [string, number]) => areAll || schemas.some((schema) => schema.part === part);
  refuseIfNewer(new Map([...versions].filter(isOurs)), schemas);
  return versions;
}

/** Applies the missing steps in one transaction. Of nodes that start together, one migrates and the rest wait. */
export async function migrate(database: Database, schemas: Schema[], areAll: boolean): Promise<void> {
  const { spelling } = database;
  const deadline = performance.now() + LONG_WORK_MS;
  for (;;) {
    try {
      return await database.transaction(async (transaction) => {
        await lockSchema(transaction);
        const versions = await usableVersions(transaction, spelling, schemas, areAll);
        await applySteps(transaction, spelling, schemas, versions);
      });
    } catch (error) {
      // On SQLite a transaction waits only a few seconds for another process's.
      if (!isLocked(error) || performance.now() > deadline) throw error;
    }
  }
}
