// The loop's request, as OpenAI's Chat Completions takes it.
import type { Image, Message, ModelRequest, ToolCall } from "../model.ts";
import { objectOf, parseObject } from "../values.ts";

/** MCP allows dots, slashes and 128 characters, which providers refuse. The hash keeps such names apart. */
export function wireName(name: string): string {
  if (/^[a-zA-Z_][\w-]{0,63}$/.test(name)) return name;
  let hash = 0x811c9dc5;
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193);
  const plain = name.replace(/[^\w-]/g, "_").replace(/^(?![a-zA-Z_])/, "_");
  return `${plain.slice(0, 56)}_${(hash >>> 0).toString(36)}`;
}

/** Text that was cut inside an emoji would make a provider refuse this request, and every later one. */
export const toBody = (request: object) =>
  JSON.stringify(request, (_key, value: unknown) =>
    typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value,
  );

export function toChatRequest({ messages, tools, textOnly }: ModelRequest) {
  const functions = tools.map(({ name, description, inputSchema }) => ({
    type: "function",
    // OpenAI refuses an object schema that lists no properties.
    function: { name: wireName(name), description, parameters: { properties: {}, ...inputSchema } },
  }));
  return {
    messages: toChatMessages(messages),
    // Providers refuse an empty list.
    ...(tools.length > 0 && { tools: functions, tool_choice: textOnly ? "none" : undefined }),
  };
}

function toChatMessages(messages: Message[]): object[] {
  const chat: object[] = [];
  let imagesOfResults: object[] = [];
  for (const [at, message] of messages.entries()) {
    chat.push(toChatMessage(message));
    if (message.role !== "tool") continue;
    // A tool's message holds only text, and nothing may come between the results of one reply.
    if (message.images?.length)
      imagesOfResults.push(...partsOf(`From the call ${message.id}:`, message.images));
    if (messages[at + 1]?.role === "tool" || imagesOfResults.length === 0) continue;
    chat.push({ role: "user", content: imagesOfResults });
    imagesOfResults = [];
  }
  return chat;
}

const partsOf = (text: string, images: Image[]) => [
  { type: "text", text },
  ...images.map(({ mimeType, data }) => ({
    type: "image_url",
    image_url: { url: `data:${mimeType};base64,${data}` },
  })),
];

function toChatMessage(message: Message): object {
  const { role, text } = message;
  if (role === "tool") {
    // The format has no field that marks an error.
    return { role, tool_call_id: message.id, content: message.isError ? `Error: ${text}` : text };
  }
  if (role !== "assistant")
    return { role, content: message.images?.length ? partsOf(text, message.images) : text };
  // Some providers refuse an empty message.
  if (message.toolCalls.length === 0) return { role, content: text || "(no reply)" };
  return {
    ...objectOf(message.providerData),
    role,
    content: text || null,
    tool_calls: message.toolCalls.map(toChatCall),
  };
}

function toChatCall(call: ToolCall) {
  // Servers that parse the history refuse a malformed call. Its error result shows the model what it wrote.
  const args = parseObject(call.arguments) ? call.arguments : "{}";
  return {
    id: call.id,
    type: "function",
    function: { name: wireName(call.name || "unnamed"), arguments: args },
    extra_content: call.providerData,
  };
}
