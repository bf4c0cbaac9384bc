import { withDeadline } from "./deadline.ts";
import type { ToolCall, ToolDefinition } from "./model.ts";
import { messageOf, objectOf, parseObject, shorten, textOf } from "./values.ts";

export interface ToolResult {
  text: string;
  isError?: boolean;
  /** The id of this call's ledger entry. */
  callId?: string;
  /** Tollway's reason for a refusal. `budget_exhausted` and `funds_exhausted` end the run as `spend`. */
  errorCode?: string;
}

export interface LoopTool extends ToolDefinition {
  /** `args` is an object, but checking it against `inputSchema` is left to the tool. */
  call(
    args: Record<string, unknown>,
    options: { signal: AbortSignal },
  ): string | ToolResult | Promise<string | ToolResult>;
}

type Outcome = ToolResult & { isError: boolean };

export const errorResult = (text: string): Outcome => ({ text, isError: true });

export const isOutOfMoney = ({ errorCode }: ToolResult) =>
  errorCode === "budget_exhausted" || errorCode === "funds_exhausted";

/** Finds a call's tool and reads its arguments, or words for the model why it cannot run. */
export function prepareCall(
  call: ToolCall,
  tools: readonly LoopTool[],
  truncated: boolean,
): { tool: LoopTool; args: Record<string, unknown> } | { refusal: string } {
  // Arguments that were cut can still parse, and would then do something other than what was meant.
  if (truncated) {
    return {
      refusal: "Not run: your reply was cut off at the output limit. Try again with fewer or shorter calls.",
    };
  }
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool) {
    const names = tools.map(({ name }) => name).join(", ") || "none";
    return { refusal: `Not run: there is no tool named "${shorten(call.name)}". Your tools: ${names}.` };
  }
  const args = parseObject(call.arguments.trim() || "{}");
  if (!args) {
    return {
      refusal: `Not run: the arguments must be one JSON object. You sent: ${shorten(call.arguments)}`,
    };
  }
  return { tool, args };
}

/** Calls a tool once. Whatever goes wrong becomes an error result, except that a cancellation throws. */
export async function callTool(
  tool: LoopTool,
  args: Record<string, unknown>,
  { timeoutMs, signal }: { timeoutMs: number; signal?: AbortSignal },
): Promise<Outcome> {
  const late = "The outcome is unknown: the tool did not return";
  try {
    return outcomeOf(
      await withDeadline((signal) => tool.call(args, { signal }), { timeoutMs, late, signal }),
    );
  } catch (error) {
    signal?.throwIfAborted();
    return errorResult(messageOf(error));
  }
}

function outcomeOf(returned: unknown): Outcome {
  const { text, isError, callId, errorCode } = objectOf(returned);
  if (typeof text === "string") {
    return { text, isError: isError === true, callId: textOf(callId), errorCode: textOf(errorCode) };
  }
  // A tool written in JavaScript may return any value, and by now it has acted: that is no failure.
  return { text: textOf(returned) ?? JSON.stringify(returned) ?? "", isError: false };
}
