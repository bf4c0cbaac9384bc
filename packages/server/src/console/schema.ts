import type { Schema } from "@tollway/store";

export const consoleSchema: Schema = {
  part: "console",
  steps: [
    ({ keyText, clustered }) => [
      // Sessions and sign-in links. They are few, so the table needs no further index.
      `CREATE TABLE tollway_sessions (
        hash ${keyText} PRIMARY KEY, key_proof TEXT NOT NULL, expires_at BIGINT NOT NULL) ${clustered}`,
    ],
  ],
};
