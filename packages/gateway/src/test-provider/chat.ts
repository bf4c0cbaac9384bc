import { checkRequest, integer, newId, quote } from "@tollway/base";
import { z } from "zod";
import { type Answer, countTokens, FINGERPRINT } from "./answer.ts";
import { generate, type Generation } from "./generation.ts";
import { findReply, type TestReply } from "./script.ts";

const MAX_CHOICES = 16;

const message = z.object({
  role: z.enum(["system", "developer", "user", "assistant", "tool", "function"]),
  content: z
    .union([z.string(), z.array(z.object({ text: z.string().optional() }))], {
      error: "must be text or a list of parts",
    })
    .nullish(),
  tool_calls: z.array(z.unknown()).nullish(),
});

const outputCap = integer(1, Number.MAX_SAFE_INTEGER).nullish();

const chatRequest = z.object({
  model: z.string(),
  messages: z.array(message).min(1, "must not be empty"),
  tools: z.array(z.unknown()).nullish(),
  n: integer(1, MAX_CHOICES).nullish(),
  max_tokens: outputCap,
  max_completion_tokens: outputCap,
  stream: z.boolean().nullish(),
  stream_options: z.object({ include_usage: z.boolean().nullish() }).nullish(),
});

type ChatRequest = z.output<typeof chatRequest>;

export function answerChat(body: unknown, replies: TestReply[]): Answer {
  const request = checkRequest(chatRequest, body, "The body");
  const { model, messages } = request;
  const lastUser = messages.findLastIndex(({ role }) => role === "user");
  const prompt = textOf(messages[lastUser]?.content);
  const step = 1 + messages.slice(lastUser + 1).filter(({ role }) => role === "assistant").length;
  const reply = findReply(replies, { model, texts: [prompt], step });

  const cap = Math.min(request.max_tokens ?? Infinity, request.max_completion_tokens ?? Infinity);
  const generation = generate(reply, `This is Tollway's test provider. You said: ${quote(prompt)}`, cap);
  const usage = usageOf(request, reply, generation);
  const indexes = Array.from({ length: request.n ?? 1 }, (_, index) => index);
  const head = {
    id: newId("chatcmpl"),
    created: Math.floor(Date.now() / 1000),
    model,
    system_fingerprint: FINGERPRINT,
  };

  if (!request.stream) {
    const choices = indexes.map((index) => choiceOf(generation, index));
    return { reply, body: { ...head, object: "chat.completion", choices, usage } };
  }

  function* chunks() {
    const sendsUsage = usage && request.stream_options?.include_usage;
    const chunk = { ...head, object: "chat.completion.chunk", usage: sendsUsage ? null : undefined };
    for (const index of indexes) {
      for (const delta of deltasOf(generation))
        yield { ...chunk, choices: [{ index, delta, finish_reason: null }] };
      yield { ...chunk, choices: [{ index, delta: {}, finish_reason: generation.finishReason }] };
    }
    if (sendsUsage) yield { ...chunk, choices: [], usage };
  }
  return { reply, chunks: chunks() };
}

function textOf(content: z.output<typeof message>["content"]): string {
  return Array.isArray(content) ? content.flatMap((part) => part.text ?? []).join("\n") : (content ?? "");
}

function usageOf({ messages, tools, n }: ChatRequest, { usage = {} }: TestReply, generation: Generation) {
  if (usage === "none") return undefined;
  const json = (list: unknown[] | null | undefined) => (list?.length ? JSON.stringify(list) : "");
  const read = messages.map((each) => textOf(each.content) + json(each.tool_calls)).join("") + json(tools);
  const { input = countTokens(read), cacheRead = 0 } = usage;
  const choices = n ?? 1;
  return {
    prompt_tokens: input + cacheRead,
    completion_tokens: generation.outputTokens * choices,
    total_tokens: input + cacheRead + generation.outputTokens * choices,
    prompt_tokens_details: { cached_tokens: cacheRead },
    completion_tokens_details: { reasoning_tokens: generation.reasoningTokens * choices },
  };
}

const withId = (call: Generation["toolCalls"][number]) => ({
  id: newId("tool"),
  type: "function",
  function: call,
});

function choiceOf({ text, toolCalls, finishReason }: Generation, index: number) {
  const message =
    toolCalls.length > 0 ? { content: text || null, tool_calls: toolCalls.map(withId) } : { content: text };
  return {
    index,
    message: { role: "assistant", ...message, refusal: null },
    logprobs: null,
    finish_reason: finishReason,
  };
}

function* deltasOf({ text, toolCalls }: Generation) {
  yield { role: "assistant", content: "" };
  for (const [word] of text.matchAll(/\s*\S+|\s+/g)) yield { content: word };
  for (const [index, call] of toolCalls.entries()) {
    yield { tool_calls: [{ index, ...withId({ name: call.name, arguments: "" }) }] };
    for (const [piece] of call.arguments.matchAll(/.{1,16}/gsu)) {
      yield { tool_calls: [{ index, function: { arguments: piece } }] };
    }
  }
}
