import type { TollwayError } from "@tollway/base";
import type { Usage } from "@tollway/ledger";
import type { Feature } from "../config.ts";
import type { JsonBody, JsonObject } from "../json-body.ts";
import type { Model } from "../models.ts";
import type { OutputTally } from "../tokens.ts";

/** One wire format. It knows what its fields mean, and nothing of money, sockets or who is calling. */
export interface Dialect {
  /** After /v1, both here and at the provider. */
  path: string;
  /** Throws a 400 for a request whose price could not be bounded. */
  read(body: JsonBody): ModelRequest;
  errorBody(this: void, error: TollwayError): string;
}

export interface ModelRequest {
  model: string;
  stream: boolean;
  /** Undefined for a call that generates nothing. */
  output: { cap: number | undefined; choices: number } | undefined;
  /** Whether it asks the model to reason, which may happen out of sight. */
  reasons: boolean;
  /** What it uses that needs the model's `allow`, and the field that asked for it. */
  features: { feature: Feature; field: string }[];
  input(model: Model): InputSize;
  bodyFor(model: Model, outputCap: number): Buffer;
  newMeter(): ReplyMeter;
}

/** In tokens. */
export interface InputSize {
  /** Found without a tokenizer, and never too low. */
  bound: number;
  /** A guess, also without a tokenizer. */
  likely: number;
  /** `expected` is the best guess, and `atMost` adds a margin to it. */
  count(): Promise<{ expected: number; atMost: number }>;
}

/** Watches one reply go by. */
export interface ReplyMeter {
  /** The last that the provider reported. */
  usage: Usage | undefined;
  /** Whether `usage` came at the end of the output, and not as a running total. */
  usageIsFinal: boolean;
  /** Whether the provider said that the output is complete. */
  isComplete: boolean;
  /** Whether the provider reported an error inside a 200. */
  hasFailed: boolean;
  readonly output: OutputTally;
  seeReply(reply: JsonObject): void;
  /** Says what to do with a stream's event: `last` is held back until the entry is durable. */
  seeEvent(data: string): "pass" | "drop" | "last";
}
