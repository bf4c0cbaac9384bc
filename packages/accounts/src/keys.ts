import { hash, randomBytes } from "node:crypto";
import { flag, name, names, newId, type Page, quote, text, time, TollwayError, toPage } from "@tollway/base";
import type { Reader, Transaction } from "@tollway/store";
import { z } from "zod";
import { orNull } from "./or-null.ts";
import { keyBudget, MAX_BUDGETS } from "./plans.ts";
import { getTenant } from "./tenants.ts";

const settings = z.strictObject({
  name: text(500).optional(),
  user: name.optional(),
  actAs: flag.optional(),
  models: names.optional(),
  tools: names.optional(),
  budgets: z.array(keyBudget).max(MAX_BUDGETS).optional(),
  expiresAt: time.optional(),
});

type Settings = z.output<typeof settings>;

/** Many clients send a field that is not set as `null`, so that is the same as leaving it out. */
export const keySettings = orNull(settings).transform(
  (fields) => Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null)) as Settings,
);

export interface Key extends Settings {
  id: string;
  tenant: string;
  /** The last characters of the secret, by which a person can tell keys apart. */
  hint: string;
  createdAt: string;
  revokedAt: string | null;
}

interface KeyRow {
  id: string;
  tenant: string;
  hint: string;
  settings: string;
  created_at: bigint;
  revoked_at: bigint | null;
}

const toKey = (row: KeyRow): Key => ({
  id: row.id,
  tenant: row.tenant,
  hint: row.hint,
  ...(JSON.parse(row.settings) as Settings),
  createdAt: new Date(Number(row.created_at)).toISOString(),
  revokedAt: row.revoked_at === null ? null : new Date(Number(row.revoked_at)).toISOString(),
});

/** A secret has 256 random bits, so a fast hash is as safe as a slow one. */
export const hashSecret = (secret: string): string => hash("sha256", secret, "base64");

export const newSecret = (prefix: string): string => `${prefix}_${randomBytes(32).toString("hex")}`;

async function findKey(reader: Reader, column: "id" | "hash", value: string): Promise<Key | undefined> {
  const [row] = await reader.all<KeyRow>(`SELECT * FROM tollway_keys WHERE ${column} = ?`, [value]);
  return row && toKey(row);
}

export const findKeyByHash = (reader: Reader, secretHash: string) => findKey(reader, "hash", secretHash);

async function getKey(reader: Reader, id: string): Promise<Key> {
  const key = await findKey(reader, "id", id);
  if (!key) throw new TollwayError("not_found", "There is no key with that id. A key's id starts with key_.");
  return key;
}

export async function createKey(transaction: Transaction, tenant: string, settings: Settings) {
  await getTenant(transaction, tenant);
  if (settings.user !== undefined && settings.actAs) {
    throw new TollwayError(
      "invalid_request",
      `A key is either bound to the user ${quote(settings.user)} or names users with actAs. Choose one.`,
    );
  }
  const id = newId("key");
  const secret = newSecret("tw");
  await transaction.run(
    "INSERT INTO tollway_keys (id, tenant, hash, hint, settings, created_at) VALUES (?, ?, ?, ?, ?, ?)",
    [id, tenant, hashSecret(secret), secret.slice(-4), JSON.stringify(settings), Date.now()],
  );
  return { ...(await getKey(transaction, id)), secret };
}

export async function listKeys(
  reader: Reader,
  tenant: string,
  after: string,
  limit: number,
): Promise<Page<Key>> {
  await getTenant(reader, tenant);
  const rows = await reader.all<KeyRow>(
    "SELECT * FROM tollway_keys WHERE tenant = ? AND id > ? ORDER BY id LIMIT ?",
    [tenant, after, limit + 1],
  );
  return toPage(rows, limit, (row) => row.id, toKey);
}

export async function revokeKey(transaction: Transaction, id: string): Promise<Key> {
  await transaction.run("UPDATE tollway_keys SET revoked_at = ? WHERE id = ? AND revoked_at IS NULL", [
    Date.now(),
    id,
  ]);
  return getKey(transaction, id);
}
