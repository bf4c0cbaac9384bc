// Amounts are decimal strings of US dollars outside, and whole billionths inside.

export function toNanos(amount: unknown): bigint | undefined {
  const text = typeof amount === "number" ? amount.toFixed(9) : amount;
  const parts = typeof text === "string" ? /^(?=\.?\d)(\d*)(?:\.(\d{1,9}))?$/.exec(text.trim()) : null;
  return parts ? BigInt(`${parts[1]}${(parts[2] ?? "").padEnd(9, "0")}`) : undefined;
}

export function toAmount(nanos: bigint): string {
  const digits = String(nanos).padStart(10, "0");
  return `${digits.slice(0, -9)}.${digits.slice(-9)}`.replace(/\.?0*$/, "");
}

export const sumOfCharges = (runs: readonly { charge: string }[]): string =>
  toAmount(runs.reduce((sum, { charge }) => sum + (toNanos(charge) ?? 0n), 0n));
