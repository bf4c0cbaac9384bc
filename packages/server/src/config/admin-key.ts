import { findKeys, findOrMakeKeys, keptFile } from "./kept-keys.ts";
import type { Config } from "./load.ts";

export const adminKeyFile = (config: Config): string => keptFile(config, "adminKey");

export const findAdminKeys = (config: Config): string[] => findKeys(config, "adminKey");

export const findOrMakeAdminKeys = (config: Config): string[] => findOrMakeKeys(config, "adminKey");
