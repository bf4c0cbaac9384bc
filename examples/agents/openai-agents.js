// The OpenAI Agents SDK, with its model and its tools from Tollway.
import {
  Agent,
  MCPServerStreamableHttp,
  OpenAIResponsesModel,
  run,
  setTracingDisabled,
} from "@openai/agents";
import OpenAI from "openai";

const { TOLLWAY_URL: url, TOLLWAY_KEY: apiKey } = process.env;

// Traces would go straight to OpenAI.
setTracingDisabled(true);

const model = new OpenAIResponsesModel(new OpenAI({ baseURL: `${url}/v1`, apiKey }), "fast");
const mcp = new MCPServerStreamableHttp({
  name: "tollway",
  url: `${url}/mcp`,
  requestInit: { headers: { Authorization: `Bearer ${apiKey}` } },
});

await mcp.connect();
try {
  const agent = new Agent({ name: "Assistant", model, mcpServers: [mcp] });
  const { finalOutput } = await run(agent, process.argv[2]);
  console.log(finalOutput);
} finally {
  await mcp.close();
}
