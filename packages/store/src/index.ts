export {
  type Database,
  DatabaseError,
  type Reader,
  type Table,
  type Transaction,
  type Value,
} from "./database.ts";
export { endDeadLeases, endLease, hasNoLease, renewLease } from "./leases.ts";
export type { Schema } from "./migrations.ts";
export { isPostgresUrl, openDatabase } from "./open.ts";
export { oldRows, type Pruner, startPruning } from "./pruning.ts";
