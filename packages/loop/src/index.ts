export type { RunEvent } from "./events.ts";
export { gatewayModel } from "./gateway-model.ts";
export { runLoop, type RunOptions, type RunResult } from "./loop.ts";
export { mcpTools } from "./mcp-tools.ts";
export type { Model } from "./model.ts";
export type { LoopTool } from "./tools.ts";
