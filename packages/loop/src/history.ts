// What the model sees. Between compactions it only grows at its end, so a provider's prompt cache keeps hitting.
import type { Message, ModelRequest, ToolCall, ToolDefinition } from "./model.ts";
import type { State, Step } from "./state.ts";

export const stepsInView = ({ steps, summary }: State): Step[] => steps.slice(summary?.throughStep ?? 0);

export function requestOf(
  state: State,
  tools: readonly ToolDefinition[],
  steps = stepsInView(state),
): ModelRequest {
  return {
    messages: [...openingOf(state), ...steps.flatMap(messagesOf)],
    tools: tools.map(({ name, description, inputSchema }) => ({ name, description, inputSchema })),
  };
}

const paragraphs = (...parts: (string | undefined)[]) => parts.filter(Boolean).join("\n\n");

function openingOf({ start, summary }: State): Message[] {
  const shape =
    start?.outputSchema &&
    `When you have finished, reply with only JSON that fits this schema: ${JSON.stringify(start.outputSchema)}`;
  const system = paragraphs(start?.instructions, shape);
  // The summary shares the goal's message, since some chat templates refuse two user messages in a row.
  const earlier =
    summary && `Your own summary of the work so far, which you are continuing:\n${summary.text}`;
  const goal: Message = { role: "user", text: paragraphs(start?.goal, earlier), images: start?.images };
  return system ? [{ role: "system", text: system }, goal] : [goal];
}

/** A step is the unit of history, so a call is never parted from its result. Results are in the order of the calls. */
export function messagesOf({ reply, calls, complaint }: Step): Message[] {
  const { text, toolCalls = [], providerData } = reply;
  const messages: Message[] = [{ role: "assistant", text, toolCalls, providerData }];
  for (const { id, result } of calls) {
    if (result)
      messages.push({
        role: "tool",
        id,
        text: result.text,
        isError: !!result.isError,
        images: result.images,
      });
  }
  if (complaint !== undefined)
    messages.push({ role: "user", text: `That is not finished yet. ${complaint}` });
  return messages;
}

/** Small models leave ids out or repeat them, and providers refuse a history that does. */
export function withUniqueIds(calls: readonly ToolCall[], { steps }: State): ToolCall[] {
  const taken = new Set(steps.flatMap((step) => step.calls.map(({ id }) => id)));
  return calls.map((call) => {
    let id = call.id;
    // Nine letters and digits is the one form that Mistral's chat templates accept.
    for (let count = taken.size + 1; !id || taken.has(id); count++)
      id = `call${String(count).padStart(5, "0")}`;
    taken.add(id);
    return { ...call, id };
  });
}
