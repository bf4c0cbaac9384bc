import { loadConfig } from "../config/load.ts";
import { loadCatalog } from "../tools/catalog.ts";
import { counted } from "./print.ts";

export async function checkConfig(file: string): Promise<void> {
  const config = loadConfig(file);
  const catalog = await loadCatalog(config);
  for (const warning of [...config.warnings, ...catalog.warnings]) console.error(`warning: ${warning}`);
  const contents = [
    counted(Object.keys(config.providers).length, "provider"),
    counted(Object.keys(config.models).length, "model"),
    counted(config.plans.size, "plan"),
    counted(catalog.tools.length, "tool"),
  ];
  console.log(`${file} is valid: ${contents.join(", ")}.`);
}
