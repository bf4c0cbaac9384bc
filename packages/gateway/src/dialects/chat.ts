// OpenAI's Chat Completions.
import { foldKey, invalid, isObject, type JsonObject } from "../json-body.ts";
import { chatInputSize, readMedia } from "./chat-input.ts";
import { ChatMeter } from "./chat-meter.ts";
import type { Dialect, ModelRequest } from "./dialect.ts";
import { objectsIn, readCount, readModelName, spellingGuard } from "./fields.ts";
import { isUsed, openAiErrorBody, ROUTING_FIELDS, routingFeatures } from "./openai.ts";

const MAX_CHOICES = 128;
const PROVIDER_TOOL_FIELDS = ["web_search_options", "search_parameters", "plugins", "data_sources"];
const USUAL_TIERS = new Set<unknown>([undefined, null, "auto", "default"]);

const refuseOtherSpellings = spellingGuard(
  [
    ["model", "messages", "stream", "stream_options", "max_tokens", "max_completion_tokens", "n", "best_of"],
    ["tools", "service_tier", "modalities", "background", "options", "chat_template"],
    PROVIDER_TOOL_FIELDS,
    ROUTING_FIELDS,
  ].flat(),
  {
    n_predict: "max_tokens",
    num_predict: "max_tokens",
    max_output_tokens: "max_tokens",
    max_new_tokens: "max_tokens",
    n_cmpl: "n",
  },
);

const refuseCapInOptions = spellingGuard([], { num_predict: "max_tokens" });

function readCap(fields: JsonObject): number | undefined {
  const older = readCount(fields.max_tokens, "max_tokens", Number.MAX_SAFE_INTEGER);
  const newer = readCount(fields.max_completion_tokens, "max_completion_tokens", Number.MAX_SAFE_INTEGER);
  if (older !== undefined && newer !== undefined && older !== newer) {
    throw invalid("max_tokens and max_completion_tokens differ. Send only one of them.");
  }
  return newer ?? older;
}

function readFeatures(fields: JsonObject): ModelRequest["features"] {
  const features = routingFeatures(fields);
  for (const field of PROVIDER_TOOL_FIELDS) {
    if (isUsed(fields[field])) features.push({ feature: "providerTools", field });
  }
  const builtIn = objectsIn(fields.tools).find(({ type }) => type !== "function" && type !== "custom");
  if (builtIn && builtIn.function == null) {
    features.push({ feature: "providerTools", field: `tools: ${JSON.stringify(builtIn.type ?? builtIn)}` });
  }
  if (!USUAL_TIERS.has(fields.service_tier))
    features.push({ feature: "serviceTiers", field: "service_tier" });
  // Spoken and drawn output is billed at rates of its own, as a tier is.
  if (Array.isArray(fields.modalities) && fields.modalities.some((modality) => modality !== "text")) {
    features.push({ feature: "serviceTiers", field: "modalities" });
  }
  if (isUsed(fields.background)) features.push({ feature: "background", field: "background" });
  return features;
}

function withUsageRequested(options: unknown): JsonObject {
  const others = Object.entries(options ?? {}).filter(([key]) => foldKey(key) !== "includeusage");
  return { ...Object.fromEntries(others), include_usage: true };
}

export const chat: Dialect = {
  path: "/chat/completions",
  errorBody: openAiErrorBody,

  read(body) {
    const { fields } = body;
    refuseOtherSpellings(fields);
    if (isObject(fields.options)) refuseCapInOptions(fields.options);
    const model = readModelName(fields);
    if (!Array.isArray(fields.messages)) throw invalid('The body needs "messages", a list.');
    if (typeof (fields.stream ?? false) !== "boolean") throw invalid("stream must be true or false.");
    const streamOptions = fields.stream_options ?? {};
    if (!isObject(streamOptions)) throw invalid("stream_options must be an object.");

    const stream = fields.stream === true;
    const n = readCount(fields.n, "n", MAX_CHOICES);
    // With best_of, the choices that are thrown away are billed too.
    const choices = Math.max(n ?? 1, readCount(fields.best_of, "best_of", MAX_CHOICES) ?? 1);
    const media = readMedia(fields.messages);
    const features = readFeatures(fields);
    if (media.storedField) features.push({ feature: "storedObjects", field: media.storedField });

    return {
      model,
      stream,
      output: { cap: readCap(fields), choices },
      reasons: isUsed(fields.reasoning_effort) && fields.reasoning_effort !== "none",
      features,
      input: (target) => chatInputSize(body, media, features, target),
      bodyFor({ upstreamName, provider }, outputCap) {
        const changes: JsonObject = {
          model: upstreamName,
          max_tokens: undefined,
          max_completion_tokens: undefined,
        };
        changes[provider.type.capField] = outputCap;
        if (typeof fields.n === "string") changes.n = n;
        if (stream) changes.stream_options = withUsageRequested(streamOptions);
        return body.with(changes);
      },
      newMeter: () => new ChatMeter(n ?? 1, streamOptions.include_usage === true),
    };
  },
};
