import fc from "fast-check";
import { expect, test } from "vitest";
import { isName, matchesPattern, newId } from "../src/index.ts";

test("a pattern matches as the regular expression with .* for each * does", () => {
  const textOf = (...letters) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 7 });
  const property = fc.property(textOf("a", "b", ".", "*"), textOf("a", "b", "."), (pattern, name) => {
    const model = new RegExp(`^${pattern.replaceAll(".", "\\.").replaceAll("*", ".*")}$`);
    expect(matchesPattern(pattern, name)).toBe(model.test(name));
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});

test("a pattern's start and end cannot share characters", () => {
  expect(matchesPattern("ab*ba", "aba")).toBe(false);
  expect(matchesPattern("ab*ba", "abba")).toBe(true);
});

test("a name is any short text that both databases keep as it is", () => {
  expect(["a", "org/7 ü", "🙂".repeat(200)].map(isName)).not.toContain(false);
  expect(["", "a\nb", "a\0", "\ud800", "a".repeat(201)].map(isName)).not.toContain(true);
});

test("ids differ, even within a millisecond", () => {
  const ids = Array.from({ length: 1000 }, () => newId("key"));
  expect(new Set(ids).size).toBe(1000);
  expect(ids[0]).toMatch(/^key_[\da-z]{29}$/);
});
