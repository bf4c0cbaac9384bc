import type { Schema } from "@tollway/store";

export const accountsSchema: Schema = {
  part: "accounts",
  steps: [
    ({ keyText }) => [
      `CREATE TABLE tollway_tenants (id ${keyText} PRIMARY KEY, settings TEXT NOT NULL, created_at BIGINT NOT NULL)`,
      `CREATE TABLE tollway_keys (
        id ${keyText} PRIMARY KEY, tenant ${keyText}, hash ${keyText} NOT NULL UNIQUE, hint TEXT NOT NULL,
        settings TEXT NOT NULL, created_at BIGINT NOT NULL, revoked_at BIGINT)`,
      "CREATE INDEX tollway_keys_by_tenant ON tollway_keys (tenant, id)",
      // One row, raised by each change that makes a remembered caller wrong.
      "CREATE TABLE tollway_accounts_revision (revision BIGINT NOT NULL)",
      "INSERT INTO tollway_accounts_revision (revision) VALUES (0)",
    ],
  ],
};
