"""Pydantic AI, with its model and its tools from Tollway. It sends no telemetry unless asked to."""

import os
import sys

from pydantic_ai import Agent
from pydantic_ai.mcp import MCPToolset
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

url, key = os.environ["TOLLWAY_URL"], os.environ["TOLLWAY_KEY"]

model = OpenAIChatModel("fast", provider=OpenAIProvider(base_url=f"{url}/v1", api_key=key))
# By default, a tool's second error in a row would end the run. "failed" leaves each to the model.
mcp = MCPToolset(f"{url}/mcp", auth=key, tool_error_behavior="failed")

agent = Agent(model, toolsets=[mcp])
print(agent.run_sync(sys.argv[1]).output)
