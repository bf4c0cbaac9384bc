// All that a run asks of the person at the terminal: confirmations, forms, answers and reviews.
import type { RunEvent, Wait } from "@tollway/loop";
import { oneLine, printable, visibleJson } from "../print.ts";
import { readLine } from "./terminal.ts";
import { type OnElicit, TOLLWAY } from "./toolkit.ts";
import type { View } from "./view.ts";

type Form = Parameters<OnElicit>[0];
type Field = Form["requestedSchema"]["properties"][string];
type Call = Extract<RunEvent, { type: "tool.called" }>;

const isYes = (typed: string) => /^y(es)?$/i.test(typed);

/** Marked at each line, so that it cannot pass for one of our own prompts. */
const quoted = (text: string) => printable(text).replace(/^/gm, "│ ");

export function describeWait({ name, arguments: args, approval, question = "" }: Wait): string {
  if (!approval) return `The model asks:\n${quoted(question)}`;
  const where = approval.url ? `at ${approval.url}` : `with the operator, as ${approval.id}`;
  return `${oneLine(name, 200)} ${visibleJson(args, 2)}\nneeds a review ${oneLine(where, 2000)}`;
}

export class Person {
  /** The calls whose confirmation was interrupted. They did not run. */
  readonly unanswered = new Set<string>();
  readonly #view: View;
  readonly #suspension: AbortController;
  readonly #calls = new Map<string, Call>();
  #turn: Promise<unknown> = Promise.resolve();

  constructor(view: View, suspension: AbortController) {
    this.#view = view;
    this.#suspension = suspension;
  }

  onEvent(event: RunEvent): void {
    if (event.type === "tool.called") this.#calls.set(event.id, event);
    else if ("id" in event) this.#calls.delete(event.id);
  }

  answer(wait: Wait, signal: AbortSignal): Promise<string> {
    return this.#inTurn(async () => {
      this.#view.screen.line(describeWait(wait));
      for (;;) {
        const typed = await this.#read("Your answer: ", signal);
        if (typed) return typed;
      }
    });
  }

  readonly formsOf =
    (server: string): OnElicit =>
    (form, { signal }) =>
      this.#inTurn(async () => {
        const [heading = ""] = form.message.split("\n");
        const calls = [...this.#calls.values()].filter(({ name }) =>
          heading.startsWith(`Allow "${name}" to run?`),
        );
        const [call] = calls;
        if (server !== TOLLWAY || !call || calls.length > 1) return this.#fill(server, form, signal);

        // The server's message cuts long arguments short, and a person must see all that they allow.
        this.#view.screen.line(`${oneLine(heading, 500)}\n${visibleJson(call.arguments, 2)}`);
        this.unanswered.add(call.id);
        const isAllowed = isYes(await this.#read("Allow it? [y/N] ", signal));
        this.unanswered.delete(call.id);
        return isAllowed ? { action: "accept", content: {} } : { action: "decline" };
      });

  async #fill(server: string, { message, requestedSchema }: Form, signal: AbortSignal) {
    this.#view.screen.line(`${oneLine(server)} asks:\n${quoted(message)}`);
    if (!isYes(await this.#read("Go on? [y/N] ", signal))) return { action: "decline" as const };
    const content = new Map<string, string | number | boolean | string[]>();
    for (const [name, field] of Object.entries(requestedSchema.properties)) {
      const mayBeEmpty = !requestedSchema.required?.includes(name);
      const hint =
        "enum" in field ? field.enum.join(", ") : field.type === "boolean" ? "y or n" : field.description;
      const prompt = `${oneLine(`${field.title ?? name}${hint ? ` (${hint})` : ""}`, 300)}: `;
      while (!content.has(name)) {
        const typed = await this.#read(prompt, signal);
        const value = typed ? valueOf(typed, field) : field.default;
        if (value !== undefined) content.set(name, value);
        else if (!typed && mayBeEmpty) break;
      }
    }
    return { action: "accept" as const, content: Object.fromEntries(content) };
  }

  #read(prompt: string, signal: AbortSignal): Promise<string> {
    return readLine(prompt, AbortSignal.any([signal, this.#suspension.signal]), () =>
      this.#suspension.abort(),
    );
  }

  /** Reads run side by side, and each may have something to ask. */
  #inTurn<Result>(ask: () => Promise<Result>): Promise<Result> {
    const asked = this.#turn.then(() => this.#view.whilePaused(ask));
    this.#turn = asked.catch(() => {});
    return asked;
  }
}

/** Undefined for text that the field cannot take. */
function valueOf(typed: string, field: Field) {
  if (field.type === "boolean") return /^(y|yes|n|no)$/i.test(typed) ? isYes(typed) : undefined;
  if (field.type === "array") return typed.split(",").map((item) => item.trim());
  if (field.type === "string") return "enum" in field && !field.enum.includes(typed) ? undefined : typed;
  const fits = field.type === "integer" ? Number.isSafeInteger : Number.isFinite;
  return fits(Number(typed)) ? Number(typed) : undefined;
}
