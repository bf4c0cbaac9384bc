export { newRollupCheck } from "./check.ts";
export { recordRollups } from "./record.ts";
export { renameInRollups, reportsSchema } from "./rollups.ts";
export { reportRoutes, usageRoutes } from "./routes.ts";
