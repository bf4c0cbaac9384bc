export { Accounts } from "./accounts.ts";
export type { Budget, Caller, Spender } from "./caller.ts";
export { readSecret, readTags, type Tags } from "./headers.ts";
export { hashSecret, newSecret } from "./keys.ts";
export { type Period, type Plans, plansConfig } from "./plans.ts";
export { accountRoutes, type Eraser } from "./routes.ts";
export { accountsSchema } from "./schema.ts";
export { SecretBox } from "./secret-box.ts";
export { getTenant } from "./tenants.ts";
