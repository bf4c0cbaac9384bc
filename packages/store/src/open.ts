import type { Database } from "./database.ts";
import { leaseSchema } from "./leases.ts";
import { migrate, type Schema } from "./migrations.ts";

export const isPostgresUrl = (location: string): boolean => /^postgres(ql)?:\/\//i.test(location);

/** Opens a PostgreSQL URL or a SQLite file, and brings its tables up to date. Only that engine is loaded. */
export async function openDatabase(location: string, schemas: Schema[]): Promise<Database> {
  const database = isPostgresUrl(location)
    ? await (await import("./postgres.ts")).openPostgres(location)
    : await (await import("./sqlite.ts")).openSqlite(location);
  try {
    await migrate(database, [leaseSchema, ...schemas]);
    return database;
  } catch (error) {
    await database.close();
    throw error;
  }
}
