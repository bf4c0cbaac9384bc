import { formatAmount, formatDecimal } from "@tollway/base";
import fc from "fast-check";
import { expect, test } from "vitest";
import { NO_USAGE, ONE_CALL, Rates, withDetails } from "../src/index.ts";

const SEED = { seed: 20_261_225, numRuns: 500 };
const price = (rates, usage) => formatAmount(rates.priceOf({ ...NO_USAGE, ...usage }));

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

test("a price for each call is due only for a call that is counted", () => {
  const rates = new Rates({ call: "0.01" });
  expect([ONE_CALL, NO_USAGE].map((usage) => rates.priceOf(usage))).toEqual([10_000_000n, 0n]);
});

test("a part is priced at its own rate in place of its whole's, and cannot be larger than it", () => {
  const rates = new Rates({
    input: "1",
    inputAudio: "10",
    output: "2",
    outputAudio: "20",
    webSearch: "0.01",
  });
  const usage = { ...NO_USAGE, input: 100, cacheWrite: 7, output: 10 };
  const detailed = withDetails(usage, {
    inputAudio: 30,
    cacheWrite1h: 7,
    outputAudio: 11,
    outputImage: 5,
    webSearch: 2,
  });
  expect(detailed.details).toEqual({ inputAudio: 30, cacheWrite1h: 7, outputAudio: 10, webSearch: 2 });
  expect(price(rates, detailed)).toBe("0.020577");
});

test("a ceiling has the dearest rates that a call can reach, and its searches", () => {
  const usual = new Rates({
    input: "3",
    cacheWrite: "3.75",
    cacheWrite1h: "6",
    output: "15",
    webSearch: "0.01",
  });
  const priority = new Rates({ input: "4", output: "30" });
  expect(Rates.ceilingOf([usual, priority]).table).toMatchObject({ input: "4", output: "30", call: "0" });
  expect(Rates.ceilingOf([usual], { cacheWrite1h: 1, webSearch: 3 }).table).toMatchObject({
    input: "6",
    call: "0.03",
  });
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
        toRates(picos).withMarkup(markup).priceOf(usage) * 10n ** 15n - exact * (1_000_000n + markup);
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
      expect(rates.mostFor(input, usage.output)).toBeGreaterThanOrEqual(rates.priceOf(usage));
      const nanos = rates.mostFor(input, 0) + extra;
      const cap = rates.outputFor(nanos, input);
      expect(rates.mostFor(input, cap)).toBeLessThanOrEqual(nanos);
      expect(rates.mostFor(input, cap + 1)).toBeGreaterThan(nanos);
    },
  );
  fc.assert(property, SEED);
});
