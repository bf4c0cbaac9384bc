import { chatToMessages } from "./chat-to-messages/request.ts";
import { compose } from "./compose.ts";
import { messagesToChat } from "./messages-to-chat/request.ts";
import { responsesToChat } from "./responses-to-chat/request.ts";
import type { Translation } from "./translation.ts";

const RESPONSES_FIELDS = new Map([
  ["messages", "input"],
  ["max_tokens", "max_output_tokens"],
  ["reasoning_effort", "reasoning.effort"],
  ["response_format", "text.format"],
]);

/** Keyed by the client's dialect, then the provider's. */
export const translations: Record<
  "chat>messages" | "messages>chat" | "responses>chat" | "responses>messages",
  Translation
> = {
  "chat>messages": chatToMessages,
  "messages>chat": messagesToChat,
  "responses>chat": responsesToChat("chat"),
  "responses>messages": compose(responsesToChat("messages"), chatToMessages, RESPONSES_FIELDS),
};
