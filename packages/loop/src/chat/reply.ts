import type { ModelContext, ModelReply, ToolCall, Usage } from "../model.ts";
import { isObject, listOf, objectOf, textOf } from "../values.ts";

/** Gathers a reply from the chunks of a stream. A whole completion is read as a stream of one chunk. */
export class ReplyReader {
  finishReason: string | undefined;
  hasMessage = false;
  #text = "";
  #reasoning = "";
  #usage: Usage | undefined;
  #thinkingBlocks: unknown;
  readonly #reasoningDetails: unknown[] = [];
  readonly #calls: ToolCall[] = [];
  readonly #callAt = new Map<unknown, ToolCall>();

  /** Returns what the chunk adds for a reader to see, if anything. */
  read(chunk: Record<string, unknown>): Parameters<ModelContext["onDelta"]>[0] | undefined {
    if (isObject(chunk.usage)) this.#usage = toUsage(chunk.usage);
    const choice = objectOf(listOf(chunk.choices)[0]);
    this.finishReason = textOf(choice.finish_reason) || this.finishReason;
    const part = choice.delta ?? choice.message;
    if (!isObject(part)) return undefined;
    this.hasMessage = true;

    for (const call of listOf(part.tool_calls)) this.#readCall(objectOf(call), part === choice.delta);
    this.#thinkingBlocks = part.thinking_blocks ?? this.#thinkingBlocks;
    for (const detail of listOf(part.reasoning_details)) this.#reasoningDetails.push(detail);
    this.#reasoning += textOf(part.reasoning_content) ?? "";
    const blocks = listOf(part.content).map((block) => textOf(objectOf(block).text) ?? "");
    const text = textOf(part.content) || blocks.join("") || textOf(part.refusal) || "";
    this.#text += text;
    const reasoning = textOf(part.reasoning_content) || textOf(part.reasoning);
    return text || reasoning ? { ...(text && { text }), ...(reasoning && { reasoning }) } : undefined;
  }

  #readCall(part: Record<string, unknown>, isDelta: boolean): void {
    const id = textOf(part.id) ?? "";
    const { name, arguments: args } = objectOf(part.function);
    let call = isDelta ? this.#callAt.get(part.index) : undefined;
    // Some servers number every call 0, or not at all. Then a name with another id, or with no number, begins the next.
    if (!call || (name && call.name && (id ? id !== call.id : part.index === undefined))) {
      call = { id, name: "", arguments: "" };
      this.#calls.push(call);
      this.#callAt.set(part.index, call);
    }
    call.id ||= id;
    call.name ||= textOf(name) ?? "";
    // Some local servers send an object where the format has JSON text.
    call.arguments += textOf(args) ?? (args == null ? "" : JSON.stringify(args));
    call.providerData ??= part.extra_content;
  }

  get reply(): ModelReply {
    // Providers that think between tool calls refuse the next request unless they get that thinking back.
    const thinking = {
      ...(this.#thinkingBlocks ? { thinking_blocks: this.#thinkingBlocks } : {}),
      ...(this.#reasoningDetails.length > 0 && { reasoning_details: this.#reasoningDetails }),
      ...(this.#reasoning && { reasoning_content: this.#reasoning }),
    };
    return {
      text: this.#text,
      toolCalls: this.#calls,
      truncated: this.finishReason === "length",
      usage: this.#usage,
      providerData: this.#calls.length > 0 && Object.keys(thinking).length > 0 ? thinking : undefined,
    };
  }
}

function toUsage(usage: Record<string, unknown>): Usage {
  const count = (value: unknown) => (Number.isFinite(value) ? Math.max(0, Number(value)) : 0);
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
