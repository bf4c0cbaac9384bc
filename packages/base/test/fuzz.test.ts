// The values that people type. An input here that took quadratic time would never finish.
import assert from "node:assert/strict";
import fc from "fast-check";
import { expect, test } from "vitest";
import { byteEdits, editBytes, fuzz, textOf } from "../../../test/support/fuzz.ts";
import { formatDecimal, readDecimal } from "../src/decimal.ts";
import { amount, duration, flag, headerValue, httpUrl, integer, name, size, time } from "../src/fields.ts";

const digits = textOf(["0", "0", "1", "5", "9"], 10);
const decimal = fc
  .tuple(
    fc.constantFrom("", "", "+", "-"),
    digits,
    fc.constantFrom("", "."),
    digits,
    fc.constantFrom("", "", "e3", "E-12"),
  )
  .map((parts) => parts.join(""));

fuzz(
  "a decimal that is accepted is the number that JavaScript reads, and comes back the same",
  { decimal, byteEdits, places: fc.nat(12) },
  ({ places, ...input }) => {
    for (const text of [input.decimal, editBytes(input.decimal, input.byteEdits).toString()]) {
      const value = readDecimal(text, places);
      const plain = /^(\d{1,20})(?:\.(\d{0,20}?)0*)?$/.exec(text);
      if (plain) assert.equal(value !== undefined, (plain[2] ?? "").length <= places);
      if (value === undefined) continue;
      assert.equal(Number(`${value}e-${places}`), Number(text));
      if (value < 10n ** 30n) assert.equal(readDecimal(formatDecimal(value, places), places), value);
    }
  },
  0.6,
);

const UNITS = [
  [duration, 24 * 86_400_000, { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 }],
  [size, 2 ** 28, { B: 1, KB: 1024, MiB: 2 ** 20, gb: 2 ** 30 }],
];

fuzz(
  "a duration or a size is its count times its unit",
  { quarters: fc.nat(5000), space: fc.constantFrom("", " ", "\t ") },
  ({ quarters, space }) => {
    for (const [field, max, units] of UNITS) {
      for (const [unit, scale] of Object.entries(units)) {
        const expected = Math.round((quarters * scale) / 4);
        const { data } = field.safeParse(["", quarters / 4, unit, ""].join(space));
        assert.equal(data, expected <= max ? expected : undefined);
      }
    }
  },
  0.2,
);

/** Each with good input, and what its output must read back as. */
const FIELDS = {
  amount: [amount, "1000.000000001"],
  integer: [integer(1, 1e6), "1e3"],
  duration: [duration, "1.5 h", (ms) => `${ms}ms`],
  size: [size, "1.5MB"],
  time: [time, "2028-02-29 09:00+01:00"],
  flag: [flag, "TRUE"],
  name: [name, "Olá, 世界"],
  httpUrl: [httpUrl, "https://example.com:8/a?b#c"],
  headerValue: [headerValue, " a b\n"],
};

fuzz(
  "any value is refused, or read as something that reads as itself",
  { byteEdits, other: fc.oneof(decimal, fc.double(), fc.jsonValue({ maxDepth: 1 })) },
  (input) => {
    for (const [field, good, write = String] of Object.values(FIELDS)) {
      for (const typed of [editBytes(good, input.byteEdits).toString(), input.other]) {
        const { success, data } = field.safeParse(typed);
        if (success) assert.equal(field.parse(write(data)), data);
        else assert.notEqual(typed, good);
      }
    }
  },
);

test.each(Object.keys(FIELDS))("%s: a long run of one character is refused at once", (key) => {
  for (const run of [" ", "0", ".", "a"]) {
    expect(FIELDS[key][0].safeParse(`1${run.repeat(1e6)}\0!`).success).toBe(false);
  }
});
