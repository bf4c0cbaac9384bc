import { sqlSource, type ToolSource } from "@tollway/tools";
import { resolvePath } from "../config/load.ts";
import type { Loading } from "./catalog.ts";
import type { SourceConfig } from "./config.ts";

export function loadSql(
  { sql, ...settings }: SourceConfig<"sql"> & { name: string },
  { directory, log }: Loading,
): Promise<ToolSource> {
  return sqlSource({
    ...settings,
    sql: /^postgres(ql)?:\/\//i.test(sql) ? sql : resolvePath(directory, sql),
    onError: ({ message }) => log?.warn({}, message),
  });
}
