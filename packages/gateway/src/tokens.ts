import { setImmediate as nextTurn } from "node:timers/promises";
import { countInTurn, countNow } from "./token-thread.ts";

/** A count has one slice at the tokenizer at a time, which bounds the queue, and lets long counts take turns. */
const SLICE = 16_384;
const MAX_COUNTED_CHARACTERS = 1_000_000;
const LOOSE_PIECES = 64;
const SAMPLE_PLACES = 32;
const SAMPLE_SLICE = 256;

export const BYTES_A_TOKEN = 4;

export interface TokenCount {
  /** By OpenAI's o200k vocabulary. */
  tokens: number;
  /**
   * For any vocabulary. Others are less compact throughout, and small ones take a token for every digit, and
   * for every byte of a script other than Latin.
   */
  atMost: number;
}

/** The same text, cut evenly. */
function* slicesOf(pieces: Iterable<string>, length: number): Generator<string> {
  let slice = "";
  for (const piece of pieces) {
    let at = 0;
    while (slice.length + piece.length - at >= length) {
      yield slice + piece.slice(at, (at += length - slice.length));
      slice = "";
    }
    slice += piece.slice(at);
  }
  if (slice) yield slice;
}

/** Of a text, given in pieces. Past the limit, every byte counts as a token. */
export async function countTokens(pieces: Iterable<string>): Promise<TokenCount> {
  let characters = 0;
  let tokens = 0;
  let oddBytes = 0;
  for (const slice of slicesOf(pieces, SLICE)) {
    if (characters < MAX_COUNTED_CHARACTERS) {
      const counted = await (characters + slice.length < SLICE ? countNow(slice) : countInTurn(slice));
      tokens += counted.tokens;
      oddBytes += counted.oddBytes;
    } else {
      tokens += Buffer.byteLength(slice);
      await nextTurn();
    }
    characters += slice.length;
  }
  return { tokens, atMost: Math.ceil(tokens * 1.3) + oddBytes };
}

/** Stands for a text that is too large to keep: a slice from each stretch of it, at places that nobody can foresee. */
export class TextSample {
  readonly #bytes: Buffer;
  readonly #scale: number;

  constructor(pieces: Iterable<string>) {
    const all = [...slicesOf(pieces, SAMPLE_SLICE)];
    const stretch = Math.max(1, all.length / SAMPLE_PLACES);
    const chosen = Array.from(
      { length: Math.min(all.length, SAMPLE_PLACES) },
      (_, at) => all[Math.floor((at + Math.random()) * stretch)],
    );
    const text = chosen.join("");
    // As a string, one letter from outside Latin-1 would double its size.
    this.#bytes = Buffer.from(text);
    this.#scale = all.reduce((length, slice) => length + slice.length, 0) / text.length;
  }

  async count(): Promise<TokenCount> {
    const { tokens, atMost } = await countTokens([this.#bytes.toString()]);
    return { tokens: Math.round(tokens * this.#scale), atMost: Math.ceil(atMost * this.#scale) };
  }
}

/** What a model wrote, kept in case the provider never says how many tokens that was. */
export class OutputTally {
  readonly #kept: string[] = [];
  #joined = 0;
  #characters = 0;
  #charactersNotKept = 0;
  #pieces = 0;

  get isEmpty(): boolean {
    return this.#pieces === 0;
  }

  get pieces(): number {
    return this.#pieces;
  }

  add(text: unknown): void {
    if (typeof text !== "string" || !text) return;
    this.#pieces++;
    if (this.#characters >= MAX_COUNTED_CHARACTERS / 4) return void (this.#charactersNotKept += text.length);
    this.#characters += text.length;
    // A piece of a few letters takes many times their memory, and may keep the event that it was cut from.
    if (this.#kept.push(text) - this.#joined === LOOSE_PIECES)
      this.#joined = this.#kept.push(this.#kept.splice(this.#joined).join(""));
  }

  async count(): Promise<number> {
    if (this.isEmpty) return 0;
    const scale = 1 + this.#charactersNotKept / this.#characters;
    // Whatever the model's vocabulary, a streamed piece is at least one token.
    return Math.max(this.#pieces, Math.round((await countTokens(this.#kept)).tokens * scale));
  }
}
