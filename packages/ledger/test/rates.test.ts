import { formatAmount, formatDecimal } from "@tollway/base";
import fc from "fast-check";
import { expect, test } from "vitest";
import { NO_USAGE, Rates } from "../src/rates.ts";

const SEED = { seed: 20_261_225, numRuns: 500 };
const price = (rates, usage) => formatAmount(rates.priceOf({ ...NO_USAGE, ...usage }, true));

test("prices each token once, and marks the rates up exactly", () => {
  const cost = new Rates({ input: "3", cacheRead: "0.3", cacheWrite: "3.75", output: "15" });
  const usage = { input: 3, cacheWrite: 12_304, output: 550, reasoning: 100 };
  expect(price(cost, usage)).toBe("0.054399");
  const charge = cost.withMarkup(300_000n);
  expect(price(charge, usage)).toBe("0.0707187");
  expect(JSON.parse(charge.json)).toEqual({
    input: "3.9",
    cacheRead: "0.39",
    cacheWrite: "4.875",
    output: "19.5",
  });
});

test("cached input has its own rate, or else the input's", () => {
  const usage = { input: 4, cacheRead: 2455, output: 23 };
  expect(price(new Rates({ input: "0.8", cacheRead: "0.08", output: "4" }), usage)).toBe("0.0002916");
  expect(price(new Rates({ input: "0.8", output: "4" }), usage)).toBe("0.0020592");
});

test("rounds the sum once, half up, and not each part", () => {
  const rates = new Rates({ input: "0.0004", output: "0.0001" });
  expect(price(rates, { input: 1 })).toBe("0");
  expect(price(rates, { input: 1, output: 1 })).toBe("0.000000001");
});

test("a price for each call is due only on success", () => {
  const rates = new Rates({ call: "0.01" });
  expect([true, false].map((succeeded) => rates.priceOf(NO_USAGE, succeeded))).toEqual([10_000_000n, 0n]);
});

const picoRate = fc.bigInt(0n, 10n ** 15n);
const tokens = fc.integer({ min: 0, max: 2_000_000 });
const fourOf = (arbitrary) =>
  fc.record({ input: arbitrary, cacheRead: arbitrary, cacheWrite: arbitrary, output: arbitrary });
const toRates = (picos) =>
  new Rates(
    Object.fromEntries(Object.entries(picos).map(([field, pico]) => [field, formatDecimal(pico, 12)])),
  );

test("a charge is within half a billionth of the exact fraction", () => {
  const property = fc.property(
    fourOf(picoRate),
    fourOf(tokens),
    fc.bigInt(0n, 5_000_000n),
    (picos, usage, markup) => {
      const exact = Object.keys(picos).reduce((sum, field) => sum + picos[field] * BigInt(usage[field]), 0n);
      const error =
        toRates(picos).withMarkup(markup).priceOf(usage, true) * 10n ** 15n - exact * (1_000_000n + markup);
      expect(error * 2n > -(10n ** 15n) && error * 2n <= 10n ** 15n).toBe(true);
    },
  );
  fc.assert(property, SEED);
});

test("a hold covers any mix of input, and a cap is the largest that the money buys", () => {
  const property = fc.property(
    fourOf(picoRate),
    fourOf(tokens),
    fc.bigInt(0n, 10n ** 9n),
    (picos, usage, extra) => {
      const rates = toRates({ ...picos, output: picos.output + 10n ** 6n });
      const input = usage.input + usage.cacheRead + usage.cacheWrite;
      expect(rates.mostFor(input, usage.output)).toBeGreaterThanOrEqual(rates.priceOf(usage, true));
      const nanos = rates.mostFor(input, 0) + extra;
      const cap = rates.outputFor(nanos, input);
      expect(rates.mostFor(input, cap)).toBeLessThanOrEqual(nanos);
      expect(rates.mostFor(input, cap + 1)).toBeGreaterThan(nanos);
    },
  );
  fc.assert(property, SEED);
});
