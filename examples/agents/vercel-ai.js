// The Vercel AI SDK, with its model and its tools from Tollway. It sends no telemetry unless asked to.
import { createMCPClient } from "@ai-sdk/mcp";
import { createOpenAI } from "@ai-sdk/openai";
import { ToolLoopAgent } from "ai";

const { TOLLWAY_URL: url, TOLLWAY_KEY: apiKey } = process.env;

const model = createOpenAI({ baseURL: `${url}/v1`, apiKey })("fast");
const mcp = await createMCPClient({
  transport: { type: "http", url: `${url}/mcp`, headers: { Authorization: `Bearer ${apiKey}` } },
});

try {
  const agent = new ToolLoopAgent({
    model,
    tools: await mcp.tools(),
    // Otherwise the SDK sends earlier replies by their ids alone, and Tollway stores no replies.
    providerOptions: { openai: { store: false } },
  });
  const { text } = await agent.generate({ prompt: process.argv[2] });
  console.log(text);
} finally {
  await mcp.close();
}
