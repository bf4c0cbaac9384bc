/** Amounts are whole billionths of a dollar. */
export const AMOUNT_DECIMALS = 9;

const DECIMAL = /^\+?(?=\.?\d)(\d{0,30})(?:\.(\d{0,40}))?(?:e([+-]?\d{1,2}))?$/i;

/** Reads a non-negative decimal as a count of 10^-decimals, or undefined if that would not be exact. */
export function readDecimal(text: string, decimals: number): bigint | undefined {
  const match = DECIMAL.exec(text);
  if (!match) return undefined;
  const [, whole = "", fraction = "", exponent = "0"] = match;
  const digits = BigInt(whole + fraction);
  const shift = decimals + Number(exponent) - fraction.length;
  if (shift >= 0) return digits * 10n ** BigInt(shift);
  const divisor = 10n ** BigInt(-shift);
  return digits % divisor === 0n ? digits / divisor : undefined;
}

/** For text that a schema has already accepted. */
export function parseDecimal(text: string, decimals: number): bigint {
  const value = readDecimal(text, decimals);
  if (value === undefined) throw new RangeError(`${text} is not a decimal with at most ${decimals} places`);
  return value;
}

export function formatDecimal(value: bigint, decimals: number): string {
  if (value < 0n) return `-${formatDecimal(-value, decimals)}`;
  const digits = value.toString().padStart(decimals + 1, "0");
  const whole = digits.slice(0, digits.length - decimals);
  const fraction = digits.slice(whole.length).replace(/0+$/, "");
  return fraction ? `${whole}.${fraction}` : whole;
}

export const parseAmount = (dollars: string): bigint => parseDecimal(dollars, AMOUNT_DECIMALS);
export const formatAmount = (nanos: bigint): string => formatDecimal(nanos, AMOUNT_DECIMALS);
