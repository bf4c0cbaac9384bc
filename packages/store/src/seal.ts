// A seal keeps every Tollway from using a database that would be a partial ledger, or a second one.
// Its table exists only while it does.
import type { Reader, Transaction } from "./database.ts";

export const SEAL_TABLE = "tollway_seal";

export interface Seal {
  kind: "unfinished" | "moved" | "backup";
  /** Of the move or restore that made it. A backup has its checksum here. */
  id: string;
  /** In ISO 8601. */
  at: string;
}

export async function readSeal(reader: Reader, tables: string[]): Promise<Seal | undefined> {
  if (!tables.includes(SEAL_TABLE)) return undefined;
  return (await reader.all<Seal>(`SELECT kind, id, at FROM ${SEAL_TABLE}`))[0];
}

export async function writeSeal(transaction: Transaction, { kind, id, at }: Seal): Promise<void> {
  await removeSeal(transaction);
  await transaction.run(
    `CREATE TABLE ${SEAL_TABLE} (kind TEXT NOT NULL, id TEXT NOT NULL, at TEXT NOT NULL)`,
  );
  await transaction.run(`INSERT INTO ${SEAL_TABLE} (kind, id, at) VALUES (?, ?, ?)`, [kind, id, at]);
}

export async function removeSeal(transaction: Transaction): Promise<void> {
  await transaction.run(`DROP TABLE IF EXISTS ${SEAL_TABLE}`);
}

export function refuseIfSealed(seal: Seal | undefined): void {
  if (!seal) return;
  const reasons = {
    unfinished: `a move or restore into it began at ${seal.at} and has not finished. If that has stopped, run it again`,
    moved:
      `it was moved to PostgreSQL at ${seal.at}. Set database in the config to that URL. ` +
      'To give up the move and use this file again, run "tollway database reopen"',
    backup: `it is a backup, taken at ${seal.at}. "tollway database restore" makes a database from it`,
  };
  throw new Error(reasons[seal.kind]);
}
