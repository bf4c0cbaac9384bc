// From a model's price list and a caller's plan to the rates of one call.
import type { Caller } from "@tollway/accounts";
import { closestPattern } from "@tollway/base";
import {
  allInput,
  type Details,
  type Line,
  type Price,
  Rates,
  type RateTable,
  type Usage,
  withDetails,
} from "@tollway/ledger";
import type { ReplyMeter } from "../dialects/dialect.ts";
import type { PriceStep } from "./price-list.ts";

/** Ascending, like the price steps that it was made from. */
export type Tariff = (Price & { above: number })[];

// Making rates exact takes far longer than a call may, so each list's are kept for each markup and set of charges.
const remembered = new WeakMap<
  PriceStep[],
  { byMarkup: Map<bigint, Tariff>; byCharges: WeakMap<object, Map<bigint, Tariff>> }
>();

function newTariff(steps: PriceStep[], markup: bigint, charges: RateTable | undefined): Tariff {
  return steps.map(({ above, table }) => {
    const costRates = new Rates(table);
    const markedUp = costRates.withMarkup(markup);
    // What the charges leave out is still passed on. Cached and audio tokens follow the charges' own input rate.
    const { output, webSearch, fileSearch, call } = markedUp.table;
    return {
      above,
      costRates,
      rates: charges ? new Rates({ output, webSearch, fileSearch, call, ...charges }) : markedUp,
    };
  });
}

/** `model` is the name that the plan's `charges` go by, or undefined if they do not apply. */
export function tariffOf(steps: PriceStep[], caller: Caller, model: string | undefined): Tariff {
  const { markupMillionths: markup, charges: byModel } = caller;
  const pattern = byModel && model !== undefined ? closestPattern(Object.keys(byModel), model) : undefined;
  const charges = pattern === undefined ? undefined : byModel?.[pattern];

  let known = remembered.get(steps);
  if (!known) remembered.set(steps, (known = { byMarkup: new Map(), byCharges: new WeakMap() }));
  let byMarkup = charges ? known.byCharges.get(charges) : known.byMarkup;
  if (!byMarkup) known.byCharges.set(charges as object, (byMarkup = new Map()));
  let tariff = byMarkup.get(markup);
  if (!tariff) byMarkup.set(markup, (tariff = newTariff(steps, markup, charges)));
  return tariff;
}

const priceAt = (tariff: Tariff, inputTokens: number) =>
  tariff.findLast(({ above }) => inputTokens > above) as Price;

/** The tariff of a tier (undefined is the usual one), for the call's own model or for another that it called on. */
export type TariffFinder = (tier: string | undefined, otherModel?: string) => Tariff | undefined;

export class Pricing {
  readonly #find: TariffFinder;
  readonly #askedTier: string | undefined;
  readonly #asked: Tariff;

  /** `asked` is the tariff of the tier that the request asks for. */
  constructor(find: TariffFinder, askedTier: string | undefined, asked: Tariff) {
    this.#find = find;
    this.#askedTier = askedTier;
    this.#asked = asked;
  }

  /** For a short prompt, in the tier asked for. */
  get base(): Price {
    const { costRates, rates } = this.#asked[0] as Price;
    return { costRates, rates };
  }

  ceilingAt(inputTokens: number, reach: Details | undefined): Rates {
    const { rates } = priceAt(this.#asked, inputTokens);
    if (!reach && this.#askedTier === undefined) return rates;
    // A provider may serve the usual tier in place of the one asked for.
    return Rates.ceilingOf([rates, priceAt(this.#find(undefined) ?? this.#asked, inputTokens).rates], reach);
  }

  itemize(usage: Usage, meter: Pick<ReplyMeter, "tier" | "passes"> | undefined, succeeded: boolean): Line[] {
    const servedTier = meter?.tier === undefined ? this.#askedTier : (meter.tier ?? undefined);
    const served = servedTier === this.#askedTier ? undefined : this.#find(servedTier);
    const tier = served ? servedTier : this.#askedTier;

    return (meter?.passes ?? [{ usage }]).map(({ model, usage }, at) => {
      const tariff =
        (model === undefined ? undefined : this.#find(undefined, model)) ?? served ?? this.#asked;
      const { costRates, rates } = priceAt(tariff, allInput(usage));
      const paysForCall = succeeded && at === 0 && (rates.table.call ?? costRates.table.call) !== undefined;
      return { model, tier, costRates, rates, usage: paysForCall ? withDetails(usage, { call: 1 }) : usage };
    });
  }

  /** Plain data, from which another process can price the call as it stood. */
  toJSON() {
    const tables = (tariff: Tariff | undefined) =>
      tariff?.map(({ above, costRates, rates }) => ({
        above,
        costRates: costRates.table,
        rates: rates.table,
      }));
    return { tier: this.#askedTier, asked: tables(this.#asked) ?? [], usual: tables(this.#find(undefined)) };
  }

  static fromJSON({ tier, asked, usual }: ReturnType<Pricing["toJSON"]>): Pricing {
    const revive = (steps: typeof asked): Tariff =>
      steps.map(({ above, costRates, rates }) => ({
        above,
        costRates: new Rates(costRates),
        rates: new Rates(rates),
      }));
    const find: TariffFinder = (wanted, otherModel) =>
      (wanted ?? otherModel) === undefined && usual ? revive(usual) : undefined;
    return new Pricing(find, tier, revive(asked));
  }
}
