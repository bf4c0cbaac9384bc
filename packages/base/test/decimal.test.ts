import fc from "fast-check";
import { expect, test } from "vitest";
import { formatAmount, formatDecimal, parseAmount, parseDecimal, readDecimal } from "../src/decimal.ts";

const seeded = { seed: 1, numRuns: 500 };
const units = fc.bigInt({ min: 0n, max: 10n ** 28n });
const places = fc.integer({ min: 0, max: 18 });

test.each([
  ["4.10", 4_100_000_000n],
  ["007", 7_000_000_000n],
  [".5", 500_000_000n],
  ["5.", 5_000_000_000n],
  ["+1", 1_000_000_000n],
  ["1e-9", 1n],
  ["2.5E3", 2_500_000_000_000n],
  ["0.1000000000000", 100_000_000n],
  ["999999999.999999999", 999_999_999_999_999_999n],
])("reads %s exactly", (text, nanos) => {
  expect(parseAmount(text)).toBe(nanos);
});

test.each(["", ".", "-1", "1,5", "1 000", "0x10", "1e", "1e999", "NaN", "0.0000000001", "١", "1\n"])(
  "does not read %j",
  (text) => {
    expect(readDecimal(text, 9)).toBeUndefined();
    expect(() => parseAmount(text)).toThrow(RangeError);
  },
);

test("writes the shortest form, with no exponent", () => {
  expect([0n, 1n, 4_100_000_000n, 100_000_000_000n, -500_000_000n].map(formatAmount)).toEqual([
    "0",
    "0.000000001",
    "4.1",
    "100",
    "-0.5",
  ]);
  expect(formatDecimal(120n, 0)).toBe("120");
});

test("reads back whatever it writes", () => {
  const property = fc.property(units, places, (value, decimals) => {
    const text = formatDecimal(value, decimals);
    expect(text).toMatch(/^(0|[1-9]\d*)(\.\d*[1-9])?$/);
    expect(parseDecimal(text, decimals)).toBe(value);
  });
  fc.assert(property, seeded);
});

test("refuses to round", () => {
  const property = fc.property(units, places, (value, decimals) => {
    const read = readDecimal(formatDecimal(value, decimals + 1), decimals);
    expect(read).toBe(value % 10n === 0n ? value / 10n : undefined);
  });
  fc.assert(property, seeded);
});
