import { setImmediate as nextTurn } from "node:timers/promises";

/** Other calls get a turn between slices. Short slices also keep a long run of one letter from being slow. */
const SLICE = 4096;
const MAX_COUNTED_CHARACTERS = 1_000_000;

// Text that looks like a special token is ordinary text here.
const AS_TEXT = { disallowedSpecial: new Set<string>() };

/** By OpenAI's o200k vocabulary, which is loaded on first use. Past the limit, every byte counts as a token. */
export async function countTokens(text: string): Promise<number> {
  if (!text) return 0;
  const tokenizer = await import("gpt-tokenizer/encoding/o200k_base");
  let tokens = 0;
  let at = 0;
  for (; at < text.length && at < MAX_COUNTED_CHARACTERS; at += SLICE) {
    if (at > 0) await nextTurn();
    tokens += tokenizer.countTokens(text.slice(at, at + SLICE), AS_TEXT);
  }
  return tokens + Buffer.byteLength(text.slice(at));
}

/**
 * An upper estimate for any vocabulary. Others are less compact throughout, and small ones take a
 * token for every digit, and for every byte of a script other than Latin.
 */
export function withMargin(tokens: number, text: string): number {
  const plainLength = text.replace(/[^ -/:-~]+/g, "").length;
  return Math.ceil(tokens * 1.3) + Buffer.byteLength(text) - plainLength;
}

export const BYTES_A_TOKEN = 4;

/** What a model wrote, kept in case the provider never says how many tokens that was. */
export class OutputTally {
  #text = "";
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
    if (this.#text.length < MAX_COUNTED_CHARACTERS / 4) this.#text += text;
    else this.#charactersNotKept += text.length;
  }

  async count(): Promise<number> {
    if (this.isEmpty) return 0;
    const scale = 1 + this.#charactersNotKept / this.#text.length;
    // Whatever the model's vocabulary, a streamed piece is at least one token.
    return Math.max(this.#pieces, Math.round((await countTokens(this.#text)) * scale));
  }
}
