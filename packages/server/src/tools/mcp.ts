import { mcpSource, type ToolSource } from "@tollway/tools";
import { resolvePath } from "../config/load.ts";
import type { Loading } from "./catalog.ts";
import type { SourceConfig } from "./config.ts";

/** A program runs in the config's folder, so relative paths in its command start there too. */
export function loadMcp(
  { mcp, ...settings }: SourceConfig<"mcp"> & { name: string },
  { directory, token, secrets, log }: Loading,
): Promise<ToolSource> {
  return mcpSource({
    ...settings,
    mcp: typeof mcp === "string" ? mcp : { ...mcp, cwd: resolvePath(directory, mcp.cwd ?? ".") },
    token,
    secrets: secrets(),
    log: (level, message) => log?.[level]({}, message),
  });
}
