import { BYTES_PER_TOKEN, countTokens } from "./answer.ts";
import type { TestReply } from "./script.ts";

/** One choice, as a model would have written it under the request's cap. */
export interface Generation {
  text: string;
  toolCalls: { name: string; arguments: string }[];
  finishReason: "stop" | "tool_calls" | "length";
  /** Includes `reasoningTokens`. */
  outputTokens: number;
  reasoningTokens: number;
}

export function generate(reply: TestReply, defaultText: string, cap: number): Generation {
  const toolCalls = (reply.toolCalls ?? []).map(({ name, arguments: args = {} }) => ({
    name,
    arguments: typeof args === "string" ? args : JSON.stringify(args),
  }));
  const text = reply.text ?? (toolCalls.length > 0 ? "" : defaultText);
  const written = text + toolCalls.map((call) => call.name + call.arguments).join("");

  const { output, reasoning = 0 } = typeof reply.usage === "object" ? reply.usage : {};
  const outputTokens = output ?? reasoning + countTokens(written);
  if (outputTokens <= cap) {
    const finishReason = toolCalls.length > 0 ? "tool_calls" : "stop";
    return { text, toolCalls, finishReason, outputTokens, reasoningTokens: reasoning };
  }

  // Reasoning comes first, and may use up the cap. A scripted count is spread evenly over what is written.
  const tokensLeft = Math.max(0, cap - reasoning);
  const bytesPerToken =
    output === undefined ? BYTES_PER_TOKEN : Buffer.byteLength(written) / Math.max(1, output - reasoning);
  return {
    ...cut(text, toolCalls, Math.floor(tokensLeft * bytesPerToken)),
    finishReason: "length",
    outputTokens: cap,
    reasoningTokens: Math.min(reasoning, cap),
  };
}

function cut(text: string, toolCalls: Generation["toolCalls"], maxBytes: number) {
  const kept: Generation["toolCalls"] = [];
  let bytesLeft = maxBytes - Buffer.byteLength(text);
  for (const call of toolCalls) {
    bytesLeft -= Buffer.byteLength(call.name);
    if (bytesLeft < 0) break;
    kept.push({ name: call.name, arguments: firstBytes(call.arguments, bytesLeft) });
    bytesLeft -= Buffer.byteLength(call.arguments);
  }
  return { text: firstBytes(text, maxBytes), toolCalls: kept };
}

/** Never ends inside a character. */
function firstBytes(text: string, maxBytes: number): string {
  return text.slice(0, new TextEncoder().encodeInto(text, new Uint8Array(maxBytes)).read);
}
