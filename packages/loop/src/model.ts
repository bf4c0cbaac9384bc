export interface ToolCall {
  id: string;
  name: string;
  /** JSON text as the model wrote it, so it may not parse. */
  arguments: string;
  /** What the provider needs back with this call in later steps, such as Gemini's thought signature. */
  providerData?: unknown;
}

export type Message =
  | { role: "system" | "user"; text: string }
  | { role: "assistant"; text: string; toolCalls: ToolCall[] }
  | { role: "tool"; id: string; text: string; isError: boolean };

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

export interface ModelReply {
  text: string;
  /** An id that is empty or was used before is replaced. */
  toolCalls?: ToolCall[];
  /** The output cap cut this reply short. */
  truncated?: boolean;
  usage?: Usage;
  /** The id of this call's ledger entry. */
  callId?: string;
  /** In US dollars, as a decimal. */
  charge?: string;
}

/** One model call. An error that it throws ends the run: as `spend` if its `status` is 402, else as `failed`. */
export type Model = (
  request: { messages: Message[]; tools: ToolDefinition[] },
  options: { signal: AbortSignal },
) => Promise<ModelReply>;
