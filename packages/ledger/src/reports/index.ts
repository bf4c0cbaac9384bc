import type { Caller } from "@tollway/accounts";
import type { Route } from "@tollway/base";
import type { Database, Reader, Schema, Transaction } from "@tollway/store";
import type { Entry } from "../entries.ts";

export const reportsSchema: Schema = { part: "reports", steps: [] };
export async function recordRollups(_transaction: Transaction, _entries: Entry[]): Promise<void> {}
export async function renameInRollups(
  _transaction: Transaction,
  _tenant: string,
  _from: string,
  _to: string,
): Promise<void> {}
export function newRollupCheck(_reader: Reader) {
  return { add(_entry: Entry): void {}, problems: async (): Promise<string[]> => [] };
}
export const reportRoutes = (_database: Database): Route[] => [];
export const usageRoutes = (_database: Database): Route<Caller>[] => [];
