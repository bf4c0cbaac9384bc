export { newRollupCheck } from "./check.ts";
export { recordRollups, renameInRollups, reportsSchema } from "./rollups.ts";
export { reportRoutes, usageRoutes } from "./routes.ts";
