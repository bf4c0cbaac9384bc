export { gatewayConfig, reviewModels } from "./config.ts";
export { openAiErrorBody } from "./dialects/openai.ts";
export { dialectsByPath, Gateway } from "./gateway.ts";
export { baseUrlOf } from "./providers.ts";
