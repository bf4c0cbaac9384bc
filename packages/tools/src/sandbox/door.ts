// A script's only way out: its tool calls, each of which takes the same road as an agent's own.
import type { CallToolResult } from "@modelcontextprotocol/server";
import { isSafeNumber, parse as parseExactly } from "lossless-json";
import pLimit from "p-limit";
import type { Toolbox } from "../toolbox.ts";
import { isRecord, messageOf } from "../values.ts";
import type { Answer, ToolRequest } from "./messages.ts";

const CALLS_AT_ONCE = 8;
const MAX_CHANGES_NAMED = 50;

interface Made {
  id: number;
  name: string;
  /** It may have changed something, so running the script again is not harmless. */
  hasActed: boolean;
  result: CallToolResult;
}

export class Door {
  readonly #toolbox: Toolbox;
  readonly #signal: AbortSignal;
  readonly #inTurn = pLimit(CALLS_AT_ONCE);
  readonly #open: Promise<unknown>[] = [];
  readonly #made: Made[] = [];
  #isShut = false;

  constructor(toolbox: Toolbox, signal: AbortSignal) {
    this.#toolbox = toolbox;
    this.#signal = signal;
  }

  /** Never rejects. */
  readonly call = (request: ToolRequest): Promise<Answer> => {
    const answer = this.#inTurn(() => this.#call(request)).catch((error: unknown) =>
      failure(request.id, messageOf(error)),
    );
    this.#open.push(answer);
    return answer;
  };

  /** Waits for the calls that have begun. Those that are still queued are made only if `isWanted`. */
  async shut(isWanted: boolean): Promise<void> {
    this.#isShut = !isWanted;
    await Promise.all(this.#open);
  }

  resultOf(id: number | undefined): CallToolResult | undefined {
    return this.#made.find((made) => made.id === id)?.result;
  }

  /** For a model whose script failed, so that it does not simply run it again. */
  describeChanges(): string | undefined {
    const changes = this.#made
      .filter(({ hasActed }) => hasActed)
      .sort((a, b) => a.id - b.id)
      .map(({ id, name, result }) => `#${id} ${name}${result.isError ? " (failed)" : ""}`);
    if (changes.length === 0) return undefined;
    const more = changes.length > MAX_CHANGES_NAMED ? `, and ${changes.length - MAX_CHANGES_NAMED} more` : "";
    return `These of its calls had run, and are not undone: ${changes.slice(0, MAX_CHANGES_NAMED).join(", ")}${more}.`;
  }

  async #call({ id, name, json }: ToolRequest): Promise<Answer> {
    if (this.#isShut || this.#signal.aborted) return failure(id, "The script has ended.");
    const args: unknown = JSON.parse(json);
    if (!isRecord(args)) return failure(id, `tools.${name} takes one object of arguments.`);
    const { result, effect } = await this.#toolbox.call(name, args, this.#signal);
    const code = result._meta?.["tollway/error"];
    // These refusals come before a tool runs. "unavailable" may come after.
    const isRefused = code !== undefined && code !== "unavailable";
    this.#made.push({ id, name, result, hasActed: effect !== "read" && !isRefused });
    if (!result.isError) return { id, isOk: true, json: JSON.stringify(valueOf(result)) };
    return failure(id, `tools.${name}: ${textOf(result)}`, code);
  }
}

const failure = (id: number, message: string, code?: unknown): Answer => ({
  id,
  isOk: false,
  json: JSON.stringify({ message, code }),
});

const textOf = ({ content }: CallToolResult) =>
  content.flatMap((block) => (block.type === "text" ? block.text : [])).join("\n");

function valueOf(result: CallToolResult): unknown {
  if (result.structuredContent !== undefined) return result.structuredContent;
  if (result.content.some((block) => block.type !== "text")) return result.content;
  const text = textOf(result);
  if (!/^\s*[[{]/.test(text)) return text;
  try {
    // A long id stays text, or the script would pass on another one.
    return parseExactly(text, null, (digits) =>
      isSafeNumber(digits, { approx: true }) ? Number(digits) : digits,
    );
  } catch {
    return text;
  }
}
