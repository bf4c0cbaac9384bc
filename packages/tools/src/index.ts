export type { Admitted, ToolCaller } from "./call.ts";
export { type Catalog, createCatalog, type ToolSource } from "./catalog.ts";
export { createMcpEndpoint, type McpEndpoint } from "./endpoint.ts";
export { defineTool, type Tool, type ToolContext } from "./tool.ts";
