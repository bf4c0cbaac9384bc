export { type Client, createClient, TollwayApiError } from "./client.ts";
export type { Amount, Entry, Grant, Key, Page, Tenant, TenantChanges, UsageRow } from "./types.ts";
