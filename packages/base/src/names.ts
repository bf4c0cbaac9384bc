import { randomUUID } from "node:crypto";

export const NAME_RULE = "a name of 1 to 200 characters, with no control characters";

// Both databases store such text unchanged, and a line break is free to separate names in a key.
const NAME = /^[^\p{Cc}\p{Cs}]{1,200}$/u;

export const isName = (text: string): boolean => NAME.test(text);

/** What sorts before every id made at or after this time. */
export const earliestId = (prefix: string, atMs: number): string =>
  `${prefix}_${atMs.toString(36).padStart(9, "0")}`;

/** Ids start with the time, so new rows land together in an index, and end with 80 random bits. */
export function newId(prefix: string): string {
  const uuid = randomUUID();
  return `${earliestId(prefix, Date.now())}${uuid.slice(0, 8)}${uuid.slice(24)}`;
}

/** The key that is `name` itself, else the longest pattern that matches it. */
export function closestPattern(patterns: string[], name: string): string | undefined {
  if (patterns.includes(name)) return name;
  return patterns.filter((pattern) => matchesPattern(pattern, name)).sort((a, b) => b.length - a.length)[0];
}

/** Whether `name` matches a pattern in which `*` stands for any run of characters. */
export function matchesPattern(pattern: string, name: string): boolean {
  if (!pattern.includes("*")) return pattern === name;
  const [first = "", ...middle] = pattern.split("*");
  const last = middle.pop() ?? "";
  if (!name.startsWith(first)) return false;
  let position = first.length;
  for (const part of middle) {
    const found = name.indexOf(part, position);
    if (found < 0) return false;
    position = found + part.length;
  }
  return name.length - last.length >= position && name.endsWith(last);
}
