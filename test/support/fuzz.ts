// Makes odd input out of good input, by its structure or by its bytes.
import fc from "fast-check";
import { test } from "vitest";
import { TollwayError } from "../../packages/base/src/errors.ts";
import { CHOSEN_SEED, PATIENCE, SEED_COUNT } from "./seeds.ts";

/** A test that `check` throws for no value of `shape`, a record of arbitraries. */
export function fuzz(title, shape, check, casesASeed = 0.3) {
  const settings = { seed: CHOSEN_SEED ?? 1, numRuns: Math.ceil(SEED_COUNT * casesASeed) };
  const property = fc.asyncProperty(fc.record(shape), async (input) => {
    await check(input);
  });
  // oxlint-disable-next-line vitest/expect-expect, vitest/valid-title -- the caller brings both
  test(title, PATIENCE, () => fc.assert(property, settings));
}

/** Undefined if the input was refused as a client should be. Any other exception passes. */
export function unlessRefused(read) {
  try {
    return read();
  } catch (error) {
    if (error instanceof TollwayError && error.status === 400) return undefined;
    throw error;
  }
}

// fast-check favours small numbers, which would keep every edit near the start.
const place = fc.noBias(fc.nat());

export const textOf = (units, maxLength = 12) =>
  fc.array(fc.constantFrom(...units), { maxLength, size: "max" }).map((parts) => parts.join(""));

export const anyCuts = fc.oneof(
  { arbitrary: fc.array(place), weight: 7 },
  { arbitrary: fc.constant("every byte"), weight: 1 },
);

export function cut(bytes, cuts) {
  const points =
    cuts === "every byte" ? [...bytes.subarray(0, 2000).keys()] : cuts.map((at) => at % (bytes.length + 1));
  const starts = [0, ...points].sort((a, b) => a - b);
  return starts.map((start, at) => bytes.subarray(start, starts[at + 1]));
}

const SYNTAX = [
  '"',
  "\\",
  "\\u",
  ",",
  ":",
  "{",
  "}",
  "[",
  "]",
  "\n",
  "\r",
  "\n\n",
  "\0",
  "\uFEFF",
  "e999",
  "-",
];

export const byteEdits = fc.array(
  fc.record({
    at: place,
    drop: fc.constantFrom(0, 0, 1, 1, 2, 9, 60),
    // A number stands for a piece of the input itself.
    put: fc.oneof(fc.constantFrom("", ...SYNTAX), fc.uint8Array({ maxLength: 2 }), place),
  }),
  { maxLength: 3 },
);

export function editBytes(original, edits) {
  return edits.reduce((bytes, { at, drop, put }) => {
    const start = at % (bytes.length + 1);
    const piece = typeof put === "number" ? bytes.subarray(put % bytes.length).subarray(0, put % 41) : put;
    return Buffer.concat([bytes.subarray(0, start), Buffer.from(piece), bytes.subarray(start + drop)]);
  }, Buffer.from(original));
}

/** JSON.stringify could not write these, so each stands in a value under its name. */
const UNWRITABLE = {
  "<infinite>": "1e999",
  "<long number>": "9".repeat(400),
  "<deep list>": `${"[".repeat(9000)}${"]".repeat(9000)}`,
  "<deep object>": `${'{"a":'.repeat(9000)}0${"}".repeat(9000)}`,
};

/** `String` throws on it. */
const UNPRINTABLE = { toString: 1 };

const ODD_VALUES = [
  [null, true, false, 0, -1, 1, 2, 0.5, 4096, 1e9, 1e9 + 1, 2 ** 53, "", " ", "7", "a\n\nb", "\ud800"],
  [[], [null], [[]], [{}], {}, { length: 1e9 }],
  [...Object.keys(UNWRITABLE), UNWRITABLE["<deep object>"]],
].flat();

/** `words` are the keys and strings that mean something to the parser. */
export function jsonEdits(words) {
  const word = fc.noBias(fc.constantFrom("__proto__", "constructor", "toString", ...words));
  const odd = fc.noBias(fc.constantFrom(...ODD_VALUES));
  const plain = fc.oneof(odd, odd, word, word, fc.constant(UNPRINTABLE));
  const edit = fc.record({
    kind: fc.constantFrom("set", "set", "add", "add", "drop", "graft", "repeat", "wrap", "shout"),
    at: place,
    from: place,
    key: word,
    value: plain,
  });
  return fc.array(edit, { maxLength: 4 });
}

function membersOf(holder, found = []) {
  if (typeof holder !== "object" || holder === null) return found;
  for (const key of Object.keys(holder)) {
    found.push({ holder, key });
    membersOf(holder[key], found);
  }
  return found;
}

const copyOf = (value) => JSON.parse(JSON.stringify(value));

// An assignment to __proto__ would add no key.
const put = (holder, key, value) =>
  Object.defineProperty(holder, key, { value, enumerable: true, writable: true, configurable: true });

export function editJson(original, edits) {
  const root = copyOf(original);
  for (const edit of edits) {
    const members = membersOf(root);
    if (members.length === 0) break;
    const { holder, key } = members[edit.at % members.length];
    const other = members[edit.from % members.length];
    const insert = (name, value) =>
      Array.isArray(holder) ? holder.splice(key, 0, copyOf(value)) : put(holder, name, copyOf(value));
    if (edit.kind === "set") put(holder, key, copyOf(edit.value));
    else if (edit.kind === "add") insert(edit.key, edit.value);
    else if (edit.kind === "graft") put(holder, key, copyOf(other.holder[other.key]));
    else if (edit.kind === "repeat") insert(other.key, other.holder[other.key]);
    else if (edit.kind === "wrap") put(holder, key, [holder[key]]);
    else if (edit.kind === "shout") insert(key.toUpperCase(), holder[key]);
    else if (Array.isArray(holder)) holder.splice(key, 1);
    else delete holder[key];
  }
  return root;
}

export const writeJson = (value) =>
  JSON.stringify(value).replace(/"(<[a-z ]+>)"/g, (quoted, name) => UNWRITABLE[name] ?? quoted);
