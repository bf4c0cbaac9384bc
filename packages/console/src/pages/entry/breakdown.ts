// Works an entry's charge out again from its usage and rates, as the ledger did.
import type { Entry } from "@tollway/client";
import Big from "big.js";

const LEDGER_DECIMALS = 9;
const A_MILLIONTH = "1e-6";

/** Each count of tokens, with the parts of it that can have a rate of their own. */
const TOKENS = [
  { kind: "input", label: "Input", parts: { inputAudio: "Audio input" } },
  { kind: "cacheRead", label: "Cache read", parts: { cacheReadAudio: "Audio cache read" } },
  { kind: "cacheWrite", label: "Cache write", parts: { cacheWrite1h: "Cache write, 1 hour" } },
  { kind: "output", label: "Output", parts: { outputAudio: "Audio output", outputImage: "Image output" } },
] as const;

const FEES = { call: "Call", webSearch: "Web search", fileSearch: "File search" };

export interface Item {
  label: string;
  /** Which pass of the provider's it belongs to, if there were several. */
  pass?: string;
  quantity: number;
  /** Dollars a million if `isTokens`, else dollars each. */
  rate: string;
  isTokens: boolean;
  amount: string;
}

type Line = Pick<Entry, "usage" | "rates"> & { details?: Entry["details"] };

function itemsOf({ usage, details = {}, rates }: Line): Item[] {
  function item(label: string, quantity = 0, rate = "0", isTokens = true): Item {
    const amount = Big(rate)
      .times(quantity)
      .times(isTokens ? A_MILLIONTH : 1);
    return { label, quantity, rate, isTokens, amount: amount.toFixed() };
  }
  const tokens = TOKENS.flatMap(({ kind, label, parts }) => {
    const apart = Object.entries(parts).map(([part, name]) =>
      item(name, details[part], rates[part] ?? rates[kind]),
    );
    const rest = apart.reduce((left, { quantity }) => left - quantity, usage[kind]);
    return [item(label, rest, rates[kind]), ...apart];
  });
  const fees = Object.entries(FEES).map(([kind, label]) => item(label, details[kind], rates[kind], false));
  return [...tokens, ...fees].filter(({ quantity }) => quantity !== 0);
}

function reasonForRest({ status, estimated }: Entry): string {
  if (status === "interrupted") return "Not charged, since the call was interrupted";
  return estimated ? "Not charged, since an estimate stops at the hold" : "Not explained by the rates";
}

/** The amounts of `items` and `adjustments` add up to the charge exactly. */
export function breakdownOf(entry: Entry) {
  const items =
    entry.lines?.flatMap((line, index) => {
      const pass = `Pass ${index + 1}${line.model ? `, ${line.model}` : ""}`;
      return itemsOf({ ...line, details: line.usage.details }).map((item) => ({ ...item, pass }));
    }) ?? itemsOf(entry);

  const exact = items.reduce((sum, { amount }) => sum.plus(amount), Big(0));
  const price = exact.round(LEDGER_DECIMALS, Big.roundHalfUp);
  const adjustments = [
    { label: "Rounded to a billionth of a dollar", amount: price.minus(exact) },
    { label: "Absorbed, since it was past the tenant’s limit", amount: Big(entry.absorbed).neg() },
    { label: reasonForRest(entry), amount: Big(entry.charge).plus(entry.absorbed).minus(price) },
  ]
    .filter(({ amount }) => !amount.eq(0))
    .map(({ label, amount }) => ({ label, amount: amount.toFixed() }));
  return { items, adjustments };
}
