export { runsConfig } from "./config.ts";
export type { Host } from "./host.ts";
export { Memories } from "./memories/memories.ts";
export { memoryAdminRoutes, memoryCallerRoutes } from "./memories/routes.ts";
export { eraseRuns, startPruning } from "./retention.ts";
export { runAdminRoutes, runCallerRoutes } from "./routes.ts";
export { Runs } from "./runs.ts";
export { Scheduler } from "./scheduler.ts";
export { runsSchema } from "./schema.ts";
