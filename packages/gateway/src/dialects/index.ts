import { chat } from "./chat.ts";
import type { Dialect, DialectName } from "./dialect.ts";
import { embeddings } from "./embeddings.ts";
import { gemini } from "./gemini.ts";
import { messages } from "./messages.ts";
import { responses } from "./responses.ts";

export const dialects: Record<DialectName, Dialect> = { chat, responses, messages, gemini, embeddings };

const all = Object.values(dialects);

export const dialectAt = (path: string): Dialect | undefined => all.find((dialect) => dialect.serves(path));
