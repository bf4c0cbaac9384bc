import type { Reader } from "@tollway/store";

const TABLES = ["tollway_keys", "tollway_passes", "tollway_oauth_tokens"];

/** Which of these hashes are a key's, a pass's or an OAuth token's, whether or not it is still in force. */
export async function findIssued(reader: Reader, secretHashes: string[]): Promise<Set<string>> {
  const rows = await reader.all<{ hash: string }>(
    TABLES.map((table) => `SELECT hash FROM ${table} WHERE hash = ANY(?)`).join(" UNION ALL "),
    TABLES.map(() => secretHashes),
  );
  return new Set(rows.map(({ hash }) => hash));
}
