// The loop's messages, to and from OpenAI's Chat Completions.
import type { Message, ModelReply, ToolCall, ToolDefinition, Usage } from "./model.ts";
import { isObject, listOf, objectOf, parseObject, textOf } from "./values.ts";

export function toChatMessage(message: Message) {
  if (message.role === "tool") {
    // The format has no field that marks an error.
    const content = message.isError ? `Error: ${message.text}` : message.text;
    return { role: "tool", tool_call_id: message.id, content };
  }
  if (message.role === "assistant" && message.toolCalls.length > 0) {
    return {
      role: "assistant",
      content: message.text || null,
      tool_calls: message.toolCalls.map(toChatCall),
    };
  }
  return { role: message.role, content: message.text };
}

function toChatCall(call: ToolCall) {
  // Servers that parse the history refuse a malformed call. Its error result shows the model what it wrote.
  const args = parseObject(call.arguments) ? call.arguments : "{}";
  return {
    id: call.id,
    type: "function",
    function: { name: call.name || "unnamed", arguments: args },
    extra_content: call.providerData,
  };
}

export function toChatTool({ name, description, inputSchema }: ToolDefinition) {
  return { type: "function", function: { name, description, parameters: inputSchema } };
}

/** Undefined if `body` is not a chat completion. */
export function fromChatCompletion(body: Record<string, unknown>): ModelReply | undefined {
  const { message, finish_reason } = objectOf(listOf(body.choices)[0]);
  if (!isObject(message)) return undefined;
  const parts = listOf(message.content).map((part) => textOf(objectOf(part).text) ?? "");
  return {
    text: textOf(message.content) || parts.join("") || textOf(message.refusal) || "",
    toolCalls: listOf(message.tool_calls).map(fromChatCall),
    truncated: finish_reason === "length",
    usage: isObject(body.usage) ? fromChatUsage(body.usage) : undefined,
  };
}

function fromChatCall(value: unknown): ToolCall {
  const call = objectOf(value);
  const { name, arguments: args } = objectOf(call.function);
  return {
    id: textOf(call.id) ?? "",
    name: textOf(name) ?? "",
    // Some local servers send an object where the format has JSON text.
    arguments: textOf(args) ?? JSON.stringify(args ?? {}),
    providerData: call.extra_content,
  };
}

function fromChatUsage(usage: Record<string, unknown>): Usage {
  const count = (value: unknown) => (typeof value === "number" ? value : 0);
  const cache = objectOf(usage.prompt_tokens_details);
  const cacheRead = count(cache.cached_tokens);
  const cacheWrite = count(cache.cache_write_tokens);
  return {
    input: Math.max(0, count(usage.prompt_tokens) - cacheRead - cacheWrite),
    cacheRead,
    cacheWrite,
    output: count(usage.completion_tokens),
    reasoning: count(objectOf(usage.completion_tokens_details).reasoning_tokens),
  };
}
