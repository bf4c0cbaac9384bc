// The official SDKs behind one shape, so that a test can ask the same of each.
import Anthropic from "@anthropic-ai/sdk";
import { GoogleGenAI } from "@google/genai";
import OpenAI from "openai";
import { onTestFinished, vi } from "vitest";

/** The SDKs read keys, URLs and headers from the environment, some even when they are given others. */
function hideEnvironment() {
  for (const name of Object.keys(process.env)) {
    if (/^(OPENAI|ANTHROPIC|GOOGLE|GEMINI)_/.test(name)) vi.stubEnv(name, undefined);
  }
  onTestFinished(() => void vi.unstubAllEnvs());
}

export function sdksFor(url, apiKey) {
  hideEnvironment();
  return {
    openai: new OpenAI({ baseURL: `${url}/v1`, apiKey, maxRetries: 0 }),
    anthropic: new Anthropic({ baseURL: url, apiKey, authToken: null, maxRetries: 0 }),
    google: new GoogleGenAI({ apiKey, vertexai: false, httpOptions: { baseUrl: url } }),
  };
}

const schema = { type: "object", properties: { city: { type: "string" } } };
const user = { role: "user", content: "Hello" };

async function readAll(stream) {
  const events = [];
  for await (const event of await stream) events.push(event);
  return events;
}

function chatClient({ chat: { completions } }) {
  const bodyOf = ({ model, cap, tools, earlier }) => ({
    model,
    max_completion_tokens: cap,
    tools: tools?.map((name) => ({ type: "function", function: { name, parameters: schema } })),
    messages: [user, ...(earlier ?? [])],
  });
  function read({ choices: [{ message, finish_reason }], usage }) {
    const calls = message.tool_calls ?? [];
    return {
      text: message.content,
      calls: calls.map(({ function: call }) => ({ name: call.name, input: JSON.parse(call.arguments) })),
      stop: finish_reason,
      tokens: [usage.prompt_tokens, usage.prompt_tokens_details?.cached_tokens, usage.completion_tokens],
      answered: [
        message,
        ...calls.map(({ id }) => ({ role: "tool", tool_call_id: id, content: `Result of ${id}` })),
      ],
    };
  }
  return {
    whole: async (ask) => read(await completions.create(bodyOf(ask))),
    streamed: async (ask) =>
      read(
        await completions
          .stream({ ...bodyOf(ask), stream_options: { include_usage: true } })
          .finalChatCompletion(),
      ),
    events: (ask) => readAll(completions.create({ ...bodyOf(ask), stream: true })),
  };
}

function responsesClient({ responses }) {
  const bodyOf = ({ model, cap, tools, earlier }) => ({
    model,
    max_output_tokens: cap,
    tools: tools?.map((name) => ({ type: "function", name, parameters: schema })),
    input: [user, ...(earlier ?? [])],
  });
  function read({ output, status, usage }) {
    const calls = output.filter(({ type }) => type === "function_call");
    return {
      text: output.flatMap(({ content }) => content?.map(({ text }) => text) ?? []).join(""),
      calls: calls.map((call) => ({ name: call.name, input: JSON.parse(call.arguments) })),
      stop: status,
      tokens: [usage.input_tokens, usage.input_tokens_details?.cached_tokens, usage.output_tokens],
      answered: [
        ...output,
        ...calls.map(({ call_id }) => ({
          type: "function_call_output",
          call_id,
          output: `Result of ${call_id}`,
        })),
      ],
    };
  }
  return {
    whole: async (ask) => read(await responses.create(bodyOf(ask))),
    streamed: async (ask) => read(await responses.stream(bodyOf(ask)).finalResponse()),
    events: (ask) => readAll(responses.create({ ...bodyOf(ask), stream: true })),
  };
}

function messagesClient({ messages }) {
  const bodyOf = ({ model, cap, tools, earlier }) => ({
    model,
    max_tokens: cap,
    tools: tools?.map((name) => ({ name, input_schema: schema })),
    messages: [user, ...(earlier ?? [])],
  });
  function read({ content, stop_reason, usage }) {
    const calls = content.filter(({ type }) => type === "tool_use");
    const cached = usage.cache_read_input_tokens;
    const results = calls.map(({ id }) => ({
      type: "tool_result",
      tool_use_id: id,
      content: `Result of ${id}`,
    }));
    return {
      text: content.map(({ text }) => text).join(""),
      calls: calls.map(({ name, input }) => ({ name, input })),
      stop: stop_reason,
      tokens: [usage.input_tokens + (cached ?? 0), cached, usage.output_tokens],
      answered: [
        { role: "assistant", content },
        { role: "user", content: results },
      ],
    };
  }
  return {
    whole: async (ask) => read(await messages.create(bodyOf(ask))),
    streamed: async (ask) => read(await messages.stream(bodyOf(ask)).finalMessage()),
    events: (ask) => readAll(messages.create({ ...bodyOf(ask), stream: true })),
  };
}

function geminiClient({ models }) {
  const bodyOf = ({ model, cap, tools, earlier }) => ({
    model,
    config: {
      maxOutputTokens: cap,
      tools: tools && [
        { functionDeclarations: tools.map((name) => ({ name, parametersJsonSchema: schema })) },
      ],
    },
    contents: [{ role: "user", parts: [{ text: "Hello" }] }, ...(earlier ?? [])],
  });
  function read(chunks) {
    const parts = chunks.flatMap(({ candidates }) => candidates[0].content.parts);
    const calls = parts.flatMap(({ functionCall }) => functionCall ?? []);
    const { candidates, usageMetadata: usage } = chunks.at(-1);
    const results = calls.map(({ name }, at) => ({
      functionResponse: { name, response: { output: `Result of call_${at}` } },
    }));
    return {
      text: parts.map(({ text }) => text).join(""),
      calls: calls.map(({ name, args }) => ({ name, input: args })),
      stop: candidates[0].finishReason,
      tokens: [
        usage.promptTokenCount,
        usage.cachedContentTokenCount,
        usage.candidatesTokenCount + usage.thoughtsTokenCount,
      ],
      answered: [
        { role: "model", parts },
        { role: "user", parts: results },
      ],
    };
  }
  const events = (ask) => readAll(models.generateContentStream(bodyOf(ask)));
  return {
    whole: async (ask) => read([await models.generateContent(bodyOf(ask))]),
    streamed: async (ask) => read(await events(ask)),
    events,
  };
}

/**
 * By dialect. Each takes `{ model, cap, tools?, earlier? }`. `whole`, and `streamed` by the SDK's helper, give
 * `{ text, calls, stop, tokens, answered }`: `tokens` is all input, cached input and output, and `answered`
 * is the reply with a result for each call, to send as `earlier`. `events` gives the bare stream's events.
 */
export function clientsFor(url, apiKey) {
  const { openai, anthropic, google } = sdksFor(url, apiKey);
  return {
    chat: chatClient(openai),
    responses: responsesClient(openai),
    messages: messagesClient(anthropic),
    gemini: geminiClient(google),
  };
}
