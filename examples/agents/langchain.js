// LangChain, with its model and its tools from Tollway. It traces only if the environment turns LangSmith on.
import { MCPAdapter } from "@langchain/mcp-adapters";
import { ChatOpenAI } from "@langchain/openai";
import { createAgent } from "langchain";

const { TOLLWAY_URL: url, TOLLWAY_KEY: apiKey } = process.env;

const model = new ChatOpenAI({ model: "fast", apiKey, configuration: { baseURL: `${url}/v1` } });
const mcp = new MCPAdapter({
  servers: {
    // Elicitation needs a checkpointer and a person to ask. Without it, the model is told where to approve.
    tollway: { url: `${url}/mcp`, headers: { Authorization: `Bearer ${apiKey}` }, elicitation: false },
  },
});

try {
  const agent = createAgent({ model, tools: await mcp.listTools() });
  const { messages } = await agent.invoke({ messages: process.argv[2] });
  console.log(messages.at(-1).text);
} finally {
  await mcp.close();
}
