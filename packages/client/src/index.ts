export { type Client, createClient, TollwayApiError } from "./client.ts";
export type {
  Amount,
  Entry,
  Grant,
  Key,
  Memory,
  Page,
  Run,
  RunSummary,
  Tenant,
  TenantChanges,
  UsageRow,
} from "./types.ts";
export type * from "./topology.ts";
