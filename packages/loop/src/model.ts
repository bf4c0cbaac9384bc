export interface Image {
  /** Such as `image/png`. */
  mimeType: string;
  /** Base64. */
  data: string;
}

export interface ToolCall {
  id: string;
  name: string;
  /** JSON text as the model wrote it, so it may not parse. */
  arguments: string;
  /** What the provider needs back with this call in later steps, such as Gemini's thought signature. */
  providerData?: unknown;
}

export type Message =
  | { role: "system" | "user"; text: string; images?: Image[] }
  | { role: "assistant"; text: string; toolCalls: ToolCall[]; providerData?: unknown }
  | { role: "tool"; id: string; text: string; isError: boolean; images?: Image[] };

export interface ToolDefinition {
  name: string;
  description: string;
  /** A JSON Schema for an object. */
  inputSchema: Record<string, unknown>;
}

/** In tokens, as the ledger counts them: `input` leaves out the cached ones, and `output` includes `reasoning`. */
export interface Usage {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
  reasoning: number;
}

export interface Metered {
  /** The id of the call's ledger entry. */
  callId?: string;
  /** In US dollars, as a decimal. */
  charge?: string;
}

export interface ModelRequest {
  messages: Message[];
  tools: ToolDefinition[];
  /** The tools are only there to keep the prompt's prefix as it was: the reply must be text. */
  textOnly?: boolean;
}

export interface ModelReply extends Metered {
  text: string;
  /** An id that is empty or was used before is replaced. */
  toolCalls?: ToolCall[];
  /** The output cap cut this reply short. */
  truncated?: boolean;
  /** Tollway lowered the cap to what the money could buy. */
  capLowered?: boolean;
  usage?: Usage;
  /** What the provider needs back with this message, such as signed thinking. */
  providerData?: unknown;
}

export interface ModelContext {
  signal: AbortSignal;
  /** Takes each piece of a streamed reply. */
  onDelta(this: void, delta: { text?: string; reasoning?: string }): void;
  /** Takes the call's id and charge as soon as either is known, so that a call which fails still has them. */
  onMetered(this: void, metered: Metered): void;
}

/**
 * One model call. An error's `status` of 402 ends the run as `spend`. One with `retryable: true` is retried,
 * after its `retryAfterMs` if it has one. Any other ends the run as `failed`.
 */
export type Model = (request: ModelRequest, context: ModelContext) => Promise<ModelReply>;
