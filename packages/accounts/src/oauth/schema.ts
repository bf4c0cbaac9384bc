import type { Schema } from "@tollway/store";

export const oauthSchema: Schema = {
  part: "oauth",
  steps: [
    ({ keyText }) => [
      // `is_used` is 1 once a person has connected it. Until then a stranger may have made it, and it can be evicted.
      `CREATE TABLE tollway_oauth_clients (
        id ${keyText} PRIMARY KEY, metadata TEXT NOT NULL, is_used BIGINT NOT NULL, expires_at BIGINT NOT NULL)`,
      "CREATE INDEX tollway_oauth_clients_by_expiry ON tollway_oauth_clients (is_used, expires_at)",
      // `tenant`, `user_id`, `login` and `ticket_hash` are set by the product's accept; `is_allowed` by the person.
      `CREATE TABLE tollway_oauth_requests (
        id ${keyText} PRIMARY KEY, asked TEXT NOT NULL, tenant ${keyText}, user_id ${keyText}, login TEXT,
        ticket_hash TEXT, is_allowed BIGINT NOT NULL DEFAULT 0, expires_at BIGINT NOT NULL)`,
      "CREATE INDEX tollway_oauth_requests_by_expiry ON tollway_oauth_requests (expires_at)",
      // `refreshed_at` is null until the client has fetched its first token.
      `CREATE TABLE tollway_connections (
        id ${keyText} PRIMARY KEY, tenant ${keyText} NOT NULL, user_id ${keyText} NOT NULL,
        client_id ${keyText} NOT NULL, settings TEXT NOT NULL,
        created_at BIGINT NOT NULL, refreshed_at BIGINT, expires_at BIGINT NOT NULL)`,
      "CREATE INDEX tollway_connections_by_user ON tollway_connections (tenant, user_id)",
      "CREATE INDEX tollway_connections_by_client ON tollway_connections (client_id)",
      "CREATE INDEX tollway_connections_by_expiry ON tollway_connections (expires_at)",
      `CREATE TABLE tollway_oauth_tokens (
        hash ${keyText} PRIMARY KEY, kind ${keyText} NOT NULL, connection_id ${keyText} NOT NULL,
        payload TEXT NOT NULL, used_at BIGINT, expires_at BIGINT NOT NULL)`,
      "CREATE INDEX tollway_oauth_tokens_by_connection ON tollway_oauth_tokens (connection_id, kind)",
      "CREATE INDEX tollway_oauth_tokens_by_expiry ON tollway_oauth_tokens (expires_at)",
      // The private_key_jwt assertions that clients have shown, so that none is taken twice.
      `CREATE TABLE tollway_oauth_assertions (id ${keyText} PRIMARY KEY, expires_at BIGINT NOT NULL)`,
      "CREATE INDEX tollway_oauth_assertions_by_expiry ON tollway_oauth_assertions (expires_at)",
    ],
  ],
};
