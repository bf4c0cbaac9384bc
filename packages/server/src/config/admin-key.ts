import { existsSync, linkSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { newSecret } from "@tollway/accounts";
import { messageOf } from "@tollway/base";
import { UserError } from "../user-error.ts";
import type { Config } from "./load.ts";
import { readText } from "./text.ts";

export const adminKeyFile = (config: Config): string => join(config.directory, ".tollway", "admin-key");

/** Those in the config, else the one that a first start made, else none. */
export function findAdminKeys(config: Config): string[] {
  if (config.adminKey) return config.adminKey;
  const file = adminKeyFile(config);
  if (!existsSync(file)) return [];
  const key = readText(file).trim();
  if (!key) throw new UserError(`${file} is empty. Delete it, and a new key is made at the next start.`);
  return [key];
}

export function findOrMakeAdminKeys(config: Config): string[] {
  const found = findAdminKeys(config);
  if (found.length > 0) return found;
  const file = adminKeyFile(config);
  const draft = `${file}.${process.pid}`;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(join(dirname(file), ".gitignore"), "*\n");
    writeFileSync(draft, `${newSecret("twadmin")}\n`, { mode: 0o600, flush: true });
    // A link appears whole or not at all, and fails if another process got there first.
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) {
      throw new UserError(`The admin key cannot be saved (${messageOf(error)}). Set adminKey in the config.`);
    }
  } finally {
    if (existsSync(draft)) rmSync(draft);
  }
  return findAdminKeys(config);
}
