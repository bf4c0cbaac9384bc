import type { Spender, Tags } from "@tollway/accounts";
import type { Rates, Usage } from "./rates.ts";

/** Whom a call is counted against. */
export type Payer = Pick<Spender, "tenant" | "user" | "credential">;

/** What is being called, and at what price. */
export interface Call {
  kind: "model" | "tool";
  name: string;
  /** The provider, or the tool's source. */
  provider: string;
  model: string | null;
  tags: Tags;
  /** What the operator pays. */
  costRates: Rates;
  /** What the tenant pays. */
  rates: Rates;
}

/** How many tokens a call can use. */
export interface Demand {
  /** An upper bound that is cheap to find. */
  inputTokens: number;
  /** A closer figure, asked for only when money is short. Left out once there is none. */
  countInput?: (() => Promise<number>) | undefined;
  /** A guess, for the cost of a call that Tollway does not live to settle. */
  likelyInputTokens: number;
  /** For each choice: the request's cap, else the model's maximum. */
  outputCap: number;
  namesCap: boolean;
  /** The call is refused rather than given a lower cap than this. */
  minOutput: number;
  choices: number;
}

export const NO_TOKENS: Demand = {
  inputTokens: 0,
  likelyInputTokens: 0,
  outputCap: 0,
  namesCap: true,
  minOutput: 0,
  choices: 1,
};

export interface Outcome {
  status: "ok" | "error" | "cancelled" | "interrupted";
  usage: Usage;
  estimated: boolean;
}
