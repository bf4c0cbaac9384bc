// Amounts are decimal strings, and never pass through a float on their way to the page.
import Big from "big.js";

const CENTS = 2;

export const sum = (amounts: string[]) => amounts.reduce((all, each) => all.plus(each), Big(0)).toFixed();
export const minus = (amount: string, less: string) => Big(amount).minus(less).toFixed();
export const isZero = (amount: string) => Big(amount).eq(0);
export const isPositive = (amount: string) => Big(amount).gt(0);

/** From 0 to 1 and beyond, for a bar or a percentage. */
export const share = (part: string, whole: string) => (isZero(whole) ? 0 : Big(part).div(whole).toNumber());

export const decimalsOf = (amount: string) => Math.max(CENTS, amount.split(".")[1]?.length ?? 0);

/** Every digit: `-$1,234.50`, `$0.0707187`. */
export function dollars(amount: string): string {
  const [whole = "0", fraction] = Big(amount).abs().toFixed(decimalsOf(amount)).split(".");
  return `${Big(amount).lt(0) ? "−" : ""}$${BigInt(whole).toLocaleString("en-US")}.${fraction}`;
}

/** To the cent, or to two digits for what would round to nothing. */
export function roughly(amount: string): string {
  const exact = Big(amount);
  return dollars((exact.abs().lt("0.01") ? exact.prec(2) : exact.round(CENTS)).toFixed());
}
