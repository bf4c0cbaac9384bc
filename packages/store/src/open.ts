import type { Database } from "./database.ts";
import { leaseSchema } from "./leases.ts";
import { isCurrent, LONG_WORK_MS, migrate, type Schema, usableVersions } from "./migrations.ts";
import type { Threads } from "./sqlite.ts";

export const isPostgresUrl = (location: string): boolean => /^postgres(ql)?:\/\//i.test(location);

const openPostgres = async (url: string, queryTimeoutMs?: number) =>
  (await import("./postgres.ts")).openPostgres(url, queryTimeoutMs);

/**
 * Opens a PostgreSQL URL or a SQLite file, and brings its tables up to date. Only that engine is loaded.
 * `areAll` says that any other part in the database must be a newer Tollway's.
 */
export async function openDatabase(
  location: string,
  own: Schema[],
  { areAll = false, threads }: { areAll?: boolean; threads?: Threads } = {},
): Promise<Database> {
  const schemas = [leaseSchema, ...own];
  const isPostgres = isPostgresUrl(location);
  const database = isPostgres
    ? await openPostgres(location)
    : await (await import("./sqlite.ts")).openSqlite(location, threads);
  try {
    if (isCurrent(await usableVersions(database, database.spelling, schemas, areAll), schemas))
      return database;
    const patient = isPostgres ? await openPostgres(location, LONG_WORK_MS) : undefined;
    await migrate(patient ?? database, schemas, areAll).finally(() => patient?.close());
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
