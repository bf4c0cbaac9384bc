import { formatDecimal, parseDecimal, scalar, shortestDecimal } from "@tollway/base";
import { z } from "zod";

/** `input` leaves out the cached tokens, and `output` includes `reasoning`. */
export interface Usage {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
  reasoning: number;
}

export const NO_USAGE: Usage = Object.freeze({
  input: 0,
  cacheRead: 0,
  cacheWrite: 0,
  output: 0,
  reasoning: 0,
});

/** A count past this is a provider's mistake. With the ceiling on rates, it keeps amounts within 64 bits. */
export const MAX_TOKENS = 1_000_000_000;

// A typed rate has up to 12 decimals and a markup 6 more, so a marked-up rate is still exact.
const TYPED_DECIMALS = 12;
const RATE_DECIMALS = 18;
const MILLION = 1_000_000n;

// Tokens × rate is in units of 10^-18 dollars ÷ a million tokens, and an amount in 10^-9 dollars.
const UNITS_A_NANO = 10n ** 15n;

const rate = scalar("dollars a million tokens, from 0 to 100000, with at most 12 decimals", (typed) =>
  shortestDecimal(typed, TYPED_DECIMALS, 100_000),
);

export const tokenRates = z.strictObject({
  input: rate,
  output: rate.optional(),
  cacheRead: rate.optional(),
  cacheWrite: rate.optional(),
});

/** Dollars a million tokens, or dollars a call, as an entry shows them. */
export type RateTable = Partial<Record<TokenKind | FeeKind, string | undefined>>;

type TokenKind = "input" | "cacheRead" | "cacheWrite" | "output" | "cacheWrite1h" | "inputAudio" | "cacheReadAudio" | "outputAudio" | "outputImage";
type FeeKind = "call" | "webSearch" | "fileSearch";

const parseRate = (typed = "0") => parseDecimal(typed, RATE_DECIMALS);

export class Rates {
  /** What an entry stores. */
  readonly json: string;
  readonly #table: RateTable;
  readonly #input: bigint;
  readonly #cacheRead: bigint;
  readonly #cacheWrite: bigint;
  readonly #dearestInput: bigint;
  readonly #output: bigint;
  readonly #call: bigint;
  readonly #markedUp = new Map<bigint, Rates>();

  constructor(table: RateTable) {
    const { input, cacheRead = input, cacheWrite = input, output = input && "0", call } = table;
    this.#table = { input, cacheRead, cacheWrite, output, call };
    this.json = JSON.stringify(this.#table);
    this.#input = parseRate(input);
    this.#cacheRead = parseRate(cacheRead);
    this.#cacheWrite = parseRate(cacheWrite);
    this.#dearestInput = [this.#input, this.#cacheRead, this.#cacheWrite].reduce((a, b) => (a > b ? a : b));
    this.#output = parseRate(output);
    this.#call = parseRate(call) * MILLION;
  }

  withMarkup(millionths: bigint): Rates {
    let rates = this.#markedUp.get(millionths);
    if (!rates) {
      const raise = (typed: string) =>
        formatDecimal((parseRate(typed) * (MILLION + millionths)) / MILLION, RATE_DECIMALS);
      const raised = Object.entries(this.#table).map(([field, typed]) => [field, typed && raise(typed)]);
      rates = new Rates(Object.fromEntries(raised));
      this.#markedUp.set(millionths, rates);
    }
    return rates;
  }

  /** Exact, then rounded once, half up. A price for each call is due only if the call succeeded. */
  priceOf(usage: Usage, succeeded: boolean): bigint {
    const units =
      BigInt(usage.input) * this.#input +
      BigInt(usage.cacheRead) * this.#cacheRead +
      BigInt(usage.cacheWrite) * this.#cacheWrite +
      BigInt(usage.output) * this.#output +
      (succeeded ? this.#call : 0n);
    return (units + UNITS_A_NANO / 2n) / UNITS_A_NANO;
  }

  /** The most that so many tokens can come to, whichever kind of input they prove to be. */
  mostFor(inputTokens: number, outputTokens: number): bigint {
    const units = BigInt(inputTokens) * this.#dearestInput + BigInt(outputTokens) * this.#output + this.#call;
    return (units + UNITS_A_NANO - 1n) / UNITS_A_NANO;
  }

  /** How many output tokens `nanos` buys once the input is paid for: -1 if not even that. */
  outputFor(nanos: bigint, inputTokens: number): number {
    const units = nanos * UNITS_A_NANO - BigInt(inputTokens) * this.#dearestInput - this.#call;
    if (units < 0n) return -1;
    return this.#output === 0n ? Infinity : Number(units / this.#output);
  }
}
