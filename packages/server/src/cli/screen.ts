import { oneLine } from "./print.ts";

const CLEAR_LINE = "\r\x1b[K";

/** Progress on stderr. On a terminal, one line of status is redrawn below the text. */
export class Screen {
  readonly isLive = process.stderr.isTTY && process.env.TERM !== "dumb";
  #status = "";
  #isStatusShown = false;
  #isMidLine = false;

  /** The caller has made `text` printable. */
  write(text: string): void {
    if (!text) return;
    this.#erase();
    process.stderr.write(text);
    this.#isMidLine = !text.endsWith("\n");
    this.status(this.#status);
  }

  line(text: string): void {
    this.endLine();
    this.write(`${text}\n`);
  }

  endLine(): void {
    if (this.#isMidLine) this.write("\n");
  }

  status(text: string): void {
    this.#status = text;
    this.#erase();
    if (!this.isLive || this.#isMidLine || !text) return;
    // A line that wrapped could not be erased.
    process.stderr.write(oneLine(text, (process.stderr.columns || 80) - 1));
    this.#isStatusShown = true;
  }

  #erase(): void {
    if (this.#isStatusShown) process.stderr.write(CLEAR_LINE);
    this.#isStatusShown = false;
  }
}
