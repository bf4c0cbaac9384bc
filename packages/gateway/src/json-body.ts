// A request's JSON, kept as the client's own bytes. Forwarding those, and not a re-serialised copy, keeps
// large integers and unknown fields exact. It is only safe if every parser reads them the way ours did.
import { isUtf8 } from "node:buffer";
import { type Allowance, messageOf, quote, TollwayError } from "@tollway/base";

const MAX_DEPTH = 128;
const MAX_STRUCTURES = 1_000_000;
const MAX_VALUES = 2_000_000;
const MAX_FIELDS = 1000;
const MAX_KEPT_DEPTH = 500;
/** Parsed, the two bytes of `{}` take about this many. */
const STRUCTURE_BYTES = 64;

const QUOTE = 0x22;
const COMMA = 0x2c;
const COLON = 0x3a;
const BACKSLASH = 0x5c;
const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function cutDepth(holder: object, levels: number): void {
  for (const item of Array.isArray(holder) ? holder : Object.values(holder)) {
    if (typeof item !== "object" || item === null) continue;
    if (levels > 0) cutDepth(item, levels - 1);
    else for (const key of Object.keys(item)) item[key] = null;
  }
}

/** What lies too deep for JSON.stringify becomes null. A refusal would lose the usage that came beside it. */
export function parseObject(text: string): JsonObject | undefined {
  try {
    const value: unknown = JSON.parse(text);
    if (!isObject(value)) return undefined;
    if (text.length > 2 * MAX_KEPT_DEPTH) cutDepth(value, MAX_KEPT_DEPTH);
    return value;
  } catch {
    return undefined;
  }
}

export const invalid = (message: string): TollwayError => new TollwayError("invalid_request", message);

/** Where a top-level `"key": value` lies. */
interface Span {
  start: number;
  keyEnd: number;
  end: number;
}

function closingQuote(bytes: Buffer, opening: number): number {
  for (let at = bytes.indexOf(QUOTE, opening + 1); at >= 0; at = bytes.indexOf(QUOTE, at + 1)) {
    let backslashes = 0;
    while (bytes[at - 1 - backslashes] === BACKSLASH) backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return bytes.length;
}

/** Bounds the document's shape before it is parsed. Its result means something only if the parse succeeds. */
function scan(bytes: Buffer): { spans: Span[]; keyCount: number; containers: number } {
  const spans: Span[] = [];
  let open: Span | undefined;
  let depth = 0;
  let keyCount = 0;
  let containers = 0;
  let commas = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      const start = at;
      at = closingQuote(bytes, at);
      if (depth === 1 && !open && spans.push((open = { start, keyEnd: at, end: at })) > MAX_FIELDS) {
        throw invalid(`The body has more than ${MAX_FIELDS} top-level fields.`);
      }
    } else if (byte === COLON) {
      keyCount++;
    } else if (byte === OPEN_BRACE || byte === OPEN_BRACKET) {
      containers++;
      if (++depth > MAX_DEPTH) throw invalid(`The body is nested more than ${MAX_DEPTH} levels deep.`);
    } else if (byte === COMMA || byte === CLOSE_BRACE || byte === CLOSE_BRACKET) {
      if (depth === 1 && open) {
        open.end = at;
        open = undefined;
      }
      if (byte !== COMMA) depth--;
      else if (++commas >= MAX_VALUES) throw invalid(`The body has more than ${MAX_VALUES} values.`);
    }
  }
  if (containers + keyCount > MAX_STRUCTURES) {
    throw invalid(`The body has more than ${MAX_STRUCTURES} objects, lists and keys.`);
  }
  return { spans, keyCount, containers };
}

function countKeys(value: unknown): number {
  if (typeof value !== "object" || value === null) return 0;
  let count = 0;
  if (Array.isArray(value)) for (const item of value) count += countKeys(item);
  else for (const key in value) count += 1 + countKeys((value as JsonObject)[key]);
  return count;
}

/** The same for all spellings that some parser takes as one key. Go's ignores case, the Kelvin sign included. */
export function foldKey(key: string): string {
  // No field's name has an accent, and normalising a run of them takes quadratic time.
  return (/\p{M}/u.test(key) ? key : key.normalize("NFKC")).toLowerCase().replace(/[_-]/g, "");
}

export class JsonBody {
  readonly fields: JsonObject;
  readonly #bytes: Buffer;
  readonly #spans: Span[];
  readonly #keys: string[];

  constructor(bytes: Buffer, allowance?: Allowance) {
    if (!isUtf8(bytes)) throw invalid("The body is not UTF-8.");
    const { spans, keyCount, containers } = scan(bytes);
    allowance?.take((keyCount + containers) * STRUCTURE_BYTES);
    let parsed: unknown;
    try {
      parsed = JSON.parse(bytes.toString());
    } catch (error) {
      throw invalid(`The body is not valid JSON: ${messageOf(error)}.`);
    }
    if (!isObject(parsed)) throw invalid("The body must be a JSON object.");
    this.fields = parsed;
    this.#bytes = bytes;
    this.#spans = spans;
    this.#keys = spans.map(({ start, keyEnd }): string => {
      const raw = bytes.toString("utf8", start + 1, keyEnd);
      return raw.includes("\\") ? JSON.parse(`"${raw}"`) : raw;
    });

    // Of two equal keys some parsers keep the first and some the last.
    if (countKeys(parsed) !== keyCount) {
      const twice = this.#keys.find((key, at) => this.#keys.indexOf(key) !== at);
      throw invalid(
        twice ? `The body has ${quote(twice)} twice.` : "An object in the body has the same key twice.",
      );
    }
  }

  get byteLength(): number {
    return this.#bytes.length;
  }

  /** The body with some top-level fields replaced, added or (given undefined) removed. */
  with(changes: JsonObject): Buffer {
    const head = JSON.stringify(changes).slice(0, -1);
    const result = Buffer.allocUnsafe(Buffer.byteLength(head) + this.#bytes.length);
    let length = result.write(head);
    this.#spans.forEach(({ start, end }, at) => {
      if (Object.hasOwn(changes, this.#keys[at] as string)) return;
      if (length > 1) result[length++] = COMMA;
      length += this.#bytes.copy(result, length, start, end);
    });
    result[length++] = CLOSE_BRACE;
    return result.subarray(0, length);
  }
}
