export type { Database, Reader, Table, Transaction, Value } from "./database.ts";
export { endDeadLeases, endLease, hasNoLease, renewLease } from "./leases.ts";
export type { Schema } from "./migrations.ts";
export { isPostgresUrl, openDatabase } from "./open.ts";
