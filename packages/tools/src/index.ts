export type { ApprovalKeeper } from "./approval.ts";
export type { ToolCaller } from "./caller.ts";
export { type Catalog, createCatalog } from "./catalog.ts";
export { createMcpEndpoint, type McpEndpoint } from "./endpoint.ts";
export { memoryApprovals } from "./memory-approvals.ts";
export type { Admitted } from "./metered.ts";
export { type OpenApiOptions, openApiSource } from "./openapi/index.ts";
export type { ToolSource } from "./source.ts";
export { defineTool, type Tool, type ToolContext } from "./tool.ts";
