import type { Schema } from "@tollway/store";

export const exportSchema: Schema = {
  part: "export",
  steps: [
    ({ keyText, serialKey, clustered }) => [
      `CREATE TABLE tollway_deliveries (
        seq ${serialKey}, id ${keyText} NOT NULL UNIQUE, destination ${keyText} NOT NULL, tenant ${keyText} NOT NULL,
        event TEXT NOT NULL, entry_id TEXT, units BIGINT, payload TEXT,
        status ${keyText} NOT NULL, attempts BIGINT NOT NULL DEFAULT 0, error TEXT,
        created_at BIGINT NOT NULL, due_at BIGINT NOT NULL, doubt_since BIGINT, resent_at BIGINT, ended_at BIGINT)`,
      `CREATE INDEX tollway_deliveries_pending ON tollway_deliveries (destination, tenant, due_at, seq)
        WHERE status = 'pending'`,
      // With OR, since SQLite does not see that one status implies an IN.
      `CREATE INDEX tollway_deliveries_backlog ON tollway_deliveries (status, destination, created_at)
        WHERE status = 'pending' OR status = 'failed'`,
      "CREATE INDEX tollway_deliveries_by_status ON tollway_deliveries (status, seq)",
      `CREATE INDEX tollway_deliveries_ended ON tollway_deliveries (ended_at) WHERE ended_at IS NOT NULL`,
      `CREATE TABLE tollway_delivery_claims (
        lane ${keyText} PRIMARY KEY, token TEXT NOT NULL, expires_at BIGINT NOT NULL) ${clustered}`,
      // `since` is the start of the tenant's first call that went to this billing system.
      `CREATE TABLE tollway_carries (
        tenant ${keyText} NOT NULL, destination ${keyText} NOT NULL, carry BIGINT NOT NULL, since BIGINT NOT NULL,
        PRIMARY KEY (tenant, destination)) ${clustered}`,
      `CREATE TABLE tollway_crossings (digest ${keyText} PRIMARY KEY, ends_at BIGINT) ${clustered}`,
      "CREATE INDEX tollway_crossings_ended ON tollway_crossings (ends_at) WHERE ends_at IS NOT NULL",
    ],
  ],
};

export const STATUSES = ["pending", "delivered", "failed", "dismissed"] as const;

/** The events whose causes other packages write. */
export type Announced = "approval.pending" | "run.ended";

export interface DeliveryRow {
  seq: bigint;
  id: string;
  destination: string;
  tenant: string;
  event: "overage" | "entry.settled" | "balance.threshold" | Announced;
  /** Not a copy of the entry, which would keep the name of a user who is erased later. */
  entry_id: string | null;
  /** For a meter that counts whole units. */
  units: bigint | null;
  /** The data of an event that has no entry. It may name a user, so it goes once it is delivered. */
  payload: string | null;
  status: (typeof STATUSES)[number];
  attempts: bigint;
  error: string | null;
  created_at: bigint;
  due_at: bigint;
  /** The first attempt that may have been recorded without our hearing of it. */
  doubt_since: bigint | null;
  /** When a person last asked for it to be sent again. */
  resent_at: bigint | null;
  /** Starts the retention. A failed billing event has none, since it is money that is still owed. */
  ended_at: bigint | null;
}
