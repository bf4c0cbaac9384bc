import type { Schema } from "@tollway/store";

export const accountsSchema: Schema = {
  part: "accounts",
  steps: [
    ({ keyText, serialKey, clustered }) => [
      `CREATE TABLE tollway_tenants (
        id ${keyText} PRIMARY KEY, settings TEXT NOT NULL, claimed_plan TEXT, claimed_at BIGINT NOT NULL DEFAULT 0,
        from_jwt BIGINT NOT NULL DEFAULT 0, created_at BIGINT NOT NULL, erased_at BIGINT)`,
      `CREATE TABLE tollway_keys (
        id ${keyText} PRIMARY KEY, tenant ${keyText}, user_id ${keyText}, hash ${keyText} NOT NULL UNIQUE,
        hint TEXT NOT NULL, settings TEXT NOT NULL, created_at BIGINT NOT NULL, revoked_at BIGINT)`,
      "CREATE INDEX tollway_keys_by_tenant ON tollway_keys (tenant, id)",
      // `user_id` is empty for a pass that names no user.
      `CREATE TABLE tollway_passes (
        hash ${keyText} PRIMARY KEY, tenant ${keyText} NOT NULL, user_id ${keyText} NOT NULL,
        authority TEXT NOT NULL, expires_at BIGINT NOT NULL)`,
      "CREATE INDEX tollway_passes_by_user ON tollway_passes (tenant, user_id, expires_at)",
      "CREATE INDEX tollway_passes_by_expiry ON tollway_passes (expires_at)",
      `CREATE TABLE tollway_tombstones (hash ${keyText} PRIMARY KEY, erased_at BIGINT NOT NULL) ${clustered}`,
      `CREATE TABLE tollway_audit (
        seq ${serialKey}, at BIGINT NOT NULL, admin_key TEXT, route TEXT NOT NULL, tenant ${keyText},
        user_id ${keyText}, target TEXT, input TEXT, outcome TEXT NOT NULL)`,
      "CREATE INDEX tollway_audit_by_tenant ON tollway_audit (tenant, seq)",
      `CREATE TABLE tollway_signing_keys (
        id ${keyText} PRIMARY KEY, public_jwk TEXT NOT NULL, sealed TEXT NOT NULL, used_at BIGINT NOT NULL)`,
      // One row, raised by each change that makes a remembered caller wrong.
      "CREATE TABLE tollway_accounts_revision (revision BIGINT NOT NULL)",
      "INSERT INTO tollway_accounts_revision (revision) VALUES (0)",
    ],
  ],
};
