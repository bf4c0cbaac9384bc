// What OpenAI's dialects, and the many servers that copy them, have in common.
import type { TollwayError } from "@tollway/base";
import { MAX_TOKENS, type Usage } from "@tollway/ledger";
import { isObject, type JsonObject } from "../json-body.ts";
import type { ModelRequest } from "./dialect.ts";

function errorType(status: number): string {
  if (status === 401) return "authentication_error";
  if (status === 402) return "insufficient_quota";
  if (status === 403) return "permission_error";
  if (status === 429) return "rate_limit_error";
  return status < 500 ? "invalid_request_error" : "server_error";
}

export const openAiErrorBody = ({ message, status, code }: TollwayError): string =>
  JSON.stringify({ error: { message, type: errorType(status), param: null, code } });

/** Fields by which a router, such as OpenRouter or another gateway, picks a different model or host. */
export const ROUTING_FIELDS = ["models", "route", "provider", "preset", "fallbacks"];

export const isUsed = (value: unknown): boolean =>
  value != null && value !== false && !(Array.isArray(value) && value.length === 0);

export const routingFeatures = (fields: JsonObject): ModelRequest["features"] =>
  ROUTING_FIELDS.filter((field) => isUsed(fields[field])).map((field) => ({
    feature: "providerRouting",
    field,
  }));

export function tokenCount(value: unknown): number | undefined {
  const count = typeof value === "string" && value ? Number(value) : value;
  return typeof count === "number" && Number.isInteger(count) && count >= 0 && count <= MAX_TOKENS
    ? count
    : undefined;
}

const detail = (details: unknown, field: string) =>
  isObject(details) ? tokenCount(details[field]) : undefined;

/** Undefined if the counts are missing or make no sense, so that the call is counted locally instead. */
export function readChatUsage(usage: unknown): Usage | undefined {
  if (!isObject(usage)) return undefined;
  const prompt = tokenCount(usage.prompt_tokens);
  if (prompt === undefined) return undefined;
  const total = tokenCount(usage.total_tokens);
  const completion = tokenCount(usage.completion_tokens ?? (total ?? NaN) - prompt);
  // Zeros are a placeholder: no prompt is empty.
  if (completion === undefined || prompt + completion === 0) return undefined;

  const cacheRead =
    detail(usage.prompt_tokens_details, "cached_tokens") ??
    tokenCount(usage.prompt_cache_hit_tokens ?? usage.num_cached_tokens) ??
    0;
  // More cached tokens than prompt tokens means that this provider counts them beside the prompt.
  const cacheIsBeside = cacheRead > prompt;
  const uncached = cacheIsBeside ? prompt : prompt - cacheRead;
  // OpenRouter can report the same tokens as both read and written.
  const cacheWrite = Math.min(uncached, detail(usage.prompt_tokens_details, "cache_write_tokens") ?? 0);

  // Tokens that show only in the total are audio input at Mistral, and reasoning at xAI and Google.
  const unlisted = Math.max(0, (total ?? 0) - prompt - completion - (cacheIsBeside ? cacheRead : 0));
  const unlistedOutput = usage.prompt_audio_seconds ? 0 : unlisted;
  const output = completion + unlistedOutput;
  const reasoning =
    detail(usage.completion_tokens_details, "reasoning_tokens") ?? tokenCount(usage.reasoning_tokens);
  return {
    input: uncached - cacheWrite + unlisted - unlistedOutput,
    cacheRead,
    cacheWrite,
    output,
    reasoning: Math.min(output, reasoning || unlistedOutput),
  };
}
