import type { Message, ModelReply, ToolCall } from "./model.ts";
import type { ToolResult } from "./tools.ts";

export interface Ending {
  stopReason: "done" | "steps" | "spend" | "cancelled" | "failed";
  /** The model's last reply if the run is `done`, else empty. */
  output: string;
  /** Why a run ended as `spend` or `failed`. */
  error?: string;
}

/** Plain JSON. Later versions add fields and types, so ignore what you do not know. */
export type RunEvent =
  | { type: "run.started"; goal: string; instructions?: string; tools: string[] }
  | ({ type: "model.replied"; step: number; toolCalls: ToolCall[]; truncated: boolean } & ModelReply)
  | { type: "tool.called"; step: number; id: string; name: string; arguments: Record<string, unknown> }
  | ({ type: "tool.returned"; step: number; id: string; name: string; isError: boolean } & ToolResult)
  | ({ type: "run.ended" } & Ending);

/** The conversation so far. It only grows at its end, so a provider's prompt cache keeps hitting. */
export function messagesOf(events: readonly RunEvent[]): Message[] {
  return events.flatMap((event): Message[] => {
    switch (event.type) {
      case "run.started": {
        const goal: Message = { role: "user", text: event.goal };
        return event.instructions ? [{ role: "system", text: event.instructions }, goal] : [goal];
      }
      case "model.replied":
        return [{ role: "assistant", text: event.text, toolCalls: event.toolCalls }];
      case "tool.returned":
        return [{ role: "tool", id: event.id, text: event.text, isError: event.isError }];
      default:
        return [];
    }
  });
}

/** Small models leave ids out or repeat them, and providers refuse a history that does. */
export function withUniqueIds(calls: readonly ToolCall[], events: readonly RunEvent[]): ToolCall[] {
  const earlier = events.flatMap((event) => (event.type === "model.replied" ? event.toolCalls : []));
  const taken = new Set(earlier.map((call) => call.id));
  return calls.map((call) => {
    let id = call.id;
    // Nine letters and digits is the one form that Mistral's chat templates accept.
    for (let count = taken.size + 1; !id || taken.has(id); count++)
      id = `call${String(count).padStart(5, "0")}`;
    taken.add(id);
    return { ...call, id };
  });
}
