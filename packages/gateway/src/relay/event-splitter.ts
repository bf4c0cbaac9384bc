import { StringDecoder } from "node:string_decoder";

// Two line ends. A CR that ends a read is left alone, since its LF may be in the next.
const BLANK_LINE = /(?:\r\n|\n|\r(?=[^\n])){2}/g;
const LONGEST_BLANK_LINE = 4;

/** Cuts a stream of server-sent events into whole events, each with its exact text, however the reads fell. */
export class EventSplitter {
  readonly #decoder = new StringDecoder("utf8");
  // An unfinished event is `head + tail`. Only the tail is searched again, so a long event stays linear.
  #head = "";
  #tail = "";

  get pendingLength(): number {
    return this.#head.length;
  }

  push(chunk: Buffer): string[] {
    const text = this.#tail + this.#decoder.write(chunk);
    // Nearly every read is one whole event.
    if (!this.#head && text.indexOf("\n\n") === Math.max(0, text.length - 2) && !text.includes("\r")) {
      this.#tail = "";
      return [text];
    }
    const events: string[] = [];
    let start = 0;
    BLANK_LINE.lastIndex = 0;
    while (BLANK_LINE.test(text)) {
      events.push(this.#head + text.slice(start, BLANK_LINE.lastIndex));
      this.#head = "";
      start = BLANK_LINE.lastIndex;
    }
    const tailStart = Math.max(start, text.length - LONGEST_BLANK_LINE);
    this.#head += text.slice(start, tailStart);
    this.#tail = text.slice(tailStart);
    return events;
  }

  /** What was left when the stream ended. Some servers leave out the last blank line. */
  rest(): string {
    return this.#head + this.#tail + this.#decoder.end();
  }
}

/** Google, and servers that fail once their headers are out, write an error with no `data:` before it. */
export const isBareJson = (event: string): boolean => /^\s*\{/.test(event);

export function dataOf(event: string): string {
  // Nearly every event is one line of data.
  const isOneLine = event.indexOf("\n") === event.length - 2 && !event.includes("\r");
  if (isOneLine && event.startsWith("data: ")) return event.slice(6, -2);
  if (isBareJson(event)) return event;
  return event
    .replace(/^\uFEFF/, "")
    .split(/\r\n|\n|\r/)
    .filter((line) => line.startsWith("data:"))
    .map((line) => line.slice(5).trimStart())
    .join("\n");
}
