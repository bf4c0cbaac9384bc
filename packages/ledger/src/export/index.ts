import type { Log, Route } from "@tollway/base";
import type { Database, Schema } from "@tollway/store";
import type { Recorder } from "../news.ts";

export const exportConfig = {};
export type ExportConfig = object;
export const exportSchema: Schema = { part: "export", steps: [] };
export const exportRecorder = (_config: ExportConfig): Recorder | undefined => undefined;
export const exportRoutes = (_database: Database, _config: ExportConfig): Route[] => [];
export async function startExporter(
  _config: ExportConfig,
  _options: { database: Database; log: Log; billingIdOf(tenant: string): Promise<string> },
): Promise<{ wake(): void; stop(): Promise<void> }> {
  return { wake() {}, async stop() {} };
}
