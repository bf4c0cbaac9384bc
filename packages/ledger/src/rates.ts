import { formatDecimal, parseDecimal } from "@tollway/base";
import { type Details, FEE_KINDS, PART_OF, TOKEN_KINDS, type Usage } from "./usage.ts";

// A typed rate has up to 12 decimals and a markup 6 more, so a marked-up rate is still exact.
const RATE_DECIMALS = 18;
const MILLION = 1_000_000n;

// Tokens × rate is in units of 10^-18 dollars ÷ a million tokens, and an amount in 10^-9 dollars.
const UNITS_A_NANO = 10n ** 15n;

type Kind = (typeof TOKEN_KINDS)[number] | keyof Details;

/** Dollars a million tokens, and for a fee dollars each, as an entry shows them. */
export type RateTable = Partial<Record<Kind, string | undefined>>;

const PARTS = Object.entries(PART_OF) as [keyof typeof PART_OF, Kind][];

const parseRate = (typed = "0") => parseDecimal(typed, RATE_DECIMALS);
const formatRate = (rate: bigint) => formatDecimal(rate, RATE_DECIMALS);
const greatest = (...values: bigint[]) => values.reduce((a, b) => (a > b ? a : b));

export class Rates {
  /** As it was given, and with the rates that default to another filled in. */
  readonly stated: RateTable;
  readonly table: RateTable;
  /** What an entry stores. */
  readonly json: string;
  /** In units, for one token or one piece. */
  readonly #each = {} as Record<Kind, bigint>;
  readonly #dearestInput: bigint;
  readonly #dearestOutput: bigint;

  constructor(table: RateTable) {
    const { input, cacheRead = input, cacheWrite = input, output = input && "0", ...others } = table;
    this.stated = table;
    this.table = { input, cacheRead, cacheWrite, output, ...others };
    this.json = JSON.stringify(this.table);
    const each = this.#each;
    for (const kind of TOKEN_KINDS) each[kind] = parseRate(this.table[kind]);
    for (const [kind, whole] of PARTS) each[kind] = parseRate(table[kind] ?? this.table[whole]);
    for (const kind of FEE_KINDS) each[kind] = parseRate(table[kind]) * MILLION;
    this.#dearestInput = greatest(each.input, each.cacheRead, each.cacheWrite);
    this.#dearestOutput = greatest(each.output, each.outputAudio, each.outputImage);
  }

  /** Rates to hold at, for a call that may be priced at any of these and may use what `reach` counts. */
  static ceilingOf(candidates: Rates[], reach: Details = {}): Rates {
    const most = (rateOf: (rates: Rates) => bigint) => greatest(...candidates.map(rateOf));
    const reached = (rates: Rates, kind: keyof Details) => rates.#each[kind] * BigInt(reach[kind] ?? 0);
    return new Rates({
      input: formatRate(
        most((rates) =>
          greatest(rates.#dearestInput, reached(rates, "cacheWrite1h"), reached(rates, "inputAudio")),
        ),
      ),
      output: formatRate(most((rates) => rates.#dearestOutput)),
      call: formatRate(
        most((rates) => rates.#each.call + reached(rates, "webSearch") + reached(rates, "fileSearch")) /
          MILLION,
      ),
    });
  }

  /** Exact, then rounded once, half up. */
  static priceOfAll(lines: [Rates, Usage][]): bigint {
    let units = UNITS_A_NANO / 2n;
    for (const [rates, usage] of lines) units += rates.#unitsFor(usage);
    return units / UNITS_A_NANO;
  }

  priceOf(usage: Usage): bigint {
    return Rates.priceOfAll([[this, usage]]);
  }

  withMarkup(millionths: bigint): Rates {
    const raise = (typed: string) => formatRate((parseRate(typed) * (MILLION + millionths)) / MILLION);
    const raised = Object.entries(this.table).map(([kind, typed]) => [kind, typed && raise(typed)]);
    return new Rates(Object.fromEntries(raised));
  }

  /** The most that so many tokens of ordinary input, cached or not, and of any output can come to. */
  mostFor(inputTokens: number, outputTokens: number): bigint {
    const units = this.#unitsBeforeOutput(inputTokens) + BigInt(outputTokens) * this.#dearestOutput;
    return (units + UNITS_A_NANO - 1n) / UNITS_A_NANO;
  }

  /** How many output tokens `nanos` buys once the input is paid for: -1 if not even that. */
  outputFor(nanos: bigint, inputTokens: number): number {
    const units = nanos * UNITS_A_NANO - this.#unitsBeforeOutput(inputTokens);
    if (units < 0n) return -1;
    return this.#dearestOutput === 0n ? Infinity : Number(units / this.#dearestOutput);
  }

  #unitsBeforeOutput(inputTokens: number): bigint {
    return BigInt(inputTokens) * this.#dearestInput + this.#each.call;
  }

  #unitsFor(usage: Usage): bigint {
    const each = this.#each;
    let units = 0n;
    for (const kind of TOKEN_KINDS) if (usage[kind] > 0) units += BigInt(usage[kind]) * each[kind];
    const { details } = usage;
    if (!details) return units;
    // A part was counted in its whole already, so only the difference is added.
    for (const [kind, whole] of PARTS) units += BigInt(details[kind] ?? 0) * (each[kind] - each[whole]);
    for (const kind of FEE_KINDS) units += BigInt(details[kind] ?? 0) * each[kind];
    return units;
  }
}
