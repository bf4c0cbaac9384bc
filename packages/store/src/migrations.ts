import type { Database, Spelling } from "./database.ts";

/** A package's tables. Its version is the number of steps, so a released step is never changed: add another. */
export interface Schema {
  part: string;
  steps: ((spelling: Spelling) => string[])[];
}

/** Applies the missing steps in one transaction. Of nodes that start together, one migrates and the rest wait. */
export function migrate(database: Database, schemas: Schema[]): Promise<void> {
  return database.transaction(async (transaction) => {
    await transaction.lock(["migrations"]);
    await transaction.run(
      "CREATE TABLE IF NOT EXISTS tollway_schema (part TEXT PRIMARY KEY, version BIGINT NOT NULL)",
    );
    const rows = await transaction.all<{ part: string; version: bigint }>("SELECT * FROM tollway_schema");
    const stored = new Map(rows.map((row) => [row.part, Number(row.version)]));

    for (const { part, steps } of schemas) {
      const version = stored.get(part) ?? 0;
      if (version > steps.length) {
        throw new Error(
          `it was written by a newer Tollway (its ${part} tables are at version ${version}, ` +
            `and this one knows up to ${steps.length}). Upgrade Tollway`,
        );
      }
      if (version === steps.length) continue;
      for (const sql of steps.slice(version).flatMap((step) => step(database.spelling))) {
        await transaction.run(sql);
      }
      await transaction.run(
        `INSERT INTO tollway_schema (part, version) VALUES (?, ?)
         ON CONFLICT (part) DO UPDATE SET version = excluded.version`,
        [part, steps.length],
      );
    }
  });
}
