import type { Usage } from "@tollway/ledger";
import { isObject, type JsonObject, parseObject } from "../json-body.ts";
import { OutputTally } from "../tokens.ts";
import type { ReplyMeter } from "./dialect.ts";
import { objectsIn } from "./fields.ts";
import { readChatUsage } from "./openai.ts";

export class ChatMeter implements ReplyMeter {
  usage: Usage | undefined;
  usageIsFinal = false;
  isComplete = false;
  hasFailed = false;
  readonly output = new OutputTally();
  readonly #clientWantsUsage: boolean;
  #openChoices: number;

  constructor(choices: number, clientWantsUsage: boolean) {
    this.#openChoices = choices;
    this.#clientWantsUsage = clientWantsUsage;
  }

  seeReply(reply: JsonObject): void {
    this.#see(reply);
    this.isComplete = true;
    this.usageIsFinal = this.usage !== undefined;
  }

  seeEvent(data: string): "pass" | "drop" | "last" {
    if (data.startsWith("[DONE]")) {
      this.isComplete = true;
      return "last";
    }
    const chunk = parseObject(data);
    if (!chunk) return "pass";
    const choices = this.#see(chunk);
    // Tollway asked for this chunk. A client that did not may well read `choices[0]` of every one.
    const isOnlyUsage = choices === 0 && chunk.usage != null && chunk.error == null;
    return isOnlyUsage && !this.#clientWantsUsage ? "drop" : "pass";
  }

  /** Returns the number of choices. */
  #see(chunk: JsonObject): number {
    const choices = objectsIn(chunk.choices);
    for (const choice of choices) {
      const message = choice.delta ?? choice.message;
      if (isObject(message)) this.#tally(message);
      if (choice.finish_reason === "error") this.hasFailed = true;
      if (choice.finish_reason && --this.#openChoices <= 0) this.isComplete = true;
    }
    if (chunk.error || chunk.object === "error") this.hasFailed = true;

    const usage = readChatUsage(chunk.usage ?? (isObject(chunk.x_groq) ? chunk.x_groq.usage : undefined));
    if (usage) {
      this.usage = usage;
      this.usageIsFinal = this.isComplete || this.hasFailed;
    }
    return choices.length;
  }

  #tally(message: JsonObject): void {
    const { output } = this;
    output.add(message.content);
    output.add(message.refusal);
    output.add(message.reasoning_content ?? message.reasoning);
    for (const part of objectsIn(message.content)) {
      for (const { text } of [part, ...objectsIn(part.thinking)]) output.add(text);
    }
    for (const { function: call } of objectsIn(message.tool_calls)) {
      if (!isObject(call)) continue;
      output.add(call.name);
      output.add(call.arguments);
    }
  }
}
