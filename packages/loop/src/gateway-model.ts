import { fromChatCompletion, toChatMessage, toChatTool } from "./chat-format.ts";
import { bearer, httpUrl, networkCause } from "./http.ts";
import type { Model } from "./model.ts";
import { objectOf, parseObject, shorten, textOf } from "./values.ts";

interface GatewayModelOptions {
  /** Tollway's base URL, with or without `/v1`. */
  url: string;
  key: string;
  model: string;
  maxOutputTokens?: number;
  fetch?: typeof fetch;
}

/** A model behind Tollway, or behind any server that speaks Chat Completions. */
export function gatewayModel(options: GatewayModelOptions): Model {
  const { model, maxOutputTokens, fetch: send = fetch } = options;
  const url = httpUrl(options.url);
  url.pathname = url.pathname.replace(/(\/v1)?\/*$/, "/v1/chat/completions");
  const headers = { authorization: bearer(options.key), "content-type": "application/json" };

  return async ({ messages, tools }, { signal }) => {
    const request = JSON.stringify({
      model,
      messages: messages.map(toChatMessage),
      // Providers refuse an empty list.
      tools: tools.length > 0 ? tools.map(toChatTool) : undefined,
      max_completion_tokens: maxOutputTokens,
    });
    let response: Response;
    let text: string;
    try {
      response = await send(url.href, { method: "POST", headers, body: request, signal });
      text = await response.text();
    } catch (cause) {
      signal.throwIfAborted();
      throw new Error(`The model call to ${url.origin} failed: ${networkCause(cause)}`, { cause });
    }

    const body = parseObject(text) ?? {};
    const reply = response.ok ? fromChatCompletion(body) : undefined;
    const header = (name: string) => response.headers.get(name) ?? undefined;
    if (reply) return { ...reply, callId: header("x-tollway-call-id"), charge: header("x-tollway-charge") };

    const { status } = response;
    const code = header("x-tollway-error");
    const answer = response.ok
      ? `${status}, but not with a chat completion`
      : `${status} ${code ?? ""}`.trim();
    const reason = textOf(objectOf(body.error).message) ?? (shorten(text.trim()) || "an empty body");
    throw Object.assign(new Error(`${url.origin} answered ${answer}: ${reason}`), { status, code });
  };
}
