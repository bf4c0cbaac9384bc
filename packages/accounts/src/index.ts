export { Accounts } from "./accounts.ts";
export { approvalUrl, Approvals } from "./approvals/approvals.ts";
export { approvalAdminRoutes, approvalCallerRoutes } from "./approvals/routes.ts";
export {
  type Approval,
  approvalsSchema,
  countPendingApprovals,
  eraseApprovals,
  expireApprovals,
  pendingUntil,
} from "./approvals/rows.ts";
export { type Admin, type AuditRecord, audited, fingerprintOf, recordAudit, withAudit } from "./audit.ts";
export { type Authority, CLOCK_SKEW_MS } from "./authority.ts";
export { type Budget, type Caller, limitsByTenant, limitsOf, type Spender, toLimits } from "./caller.ts";
export { CurrentLimits } from "./current-limits.ts";
export type { Eraser } from "./erasure.ts";
export { isJwt, readSecret, readTags, type Tags } from "./headers.ts";
export { findIssued } from "./issued.ts";
export { authConfig } from "./jwt-config.ts";
export { hashSecret, newSecret } from "./keys.ts";
export { mayReach, permitLocations } from "./locations.ts";
export { Discovery, eraseConnections, loadOAuthServer, oauthRoutes, oauthSchema } from "./oauth/index.ts";
export { Throttle } from "./oauth/throttle.ts";
export { narrow } from "./passes.ts";
export { passRoutes } from "./pass-routes.ts";
export { type Period, type Plans, plansConfig } from "./plans.ts";
export { ProductTokens } from "./product-tokens.ts";
export { accountPruners, RETENTION_MS } from "./retention.ts";
export { accountRoutes } from "./routes.ts";
export { accountsSchema } from "./schema.ts";
export { SecretBox } from "./secret-box.ts";
export { callerAs } from "./stand-in.ts";
export {
  getLiveTenant,
  lockTenant,
  getTenant,
  liveTenants,
  planOf,
  type Tenant,
  termsOf,
} from "./tenants.ts";
