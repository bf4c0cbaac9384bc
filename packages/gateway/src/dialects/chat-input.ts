// How many input tokens a Chat request can come to. docs/metering.md has the figures behind these constants.
import { isObject, type JsonBody, type JsonObject } from "../json-body.ts";
import type { Model } from "../models.ts";
import { BYTES_A_TOKEN, countTokens, withMargin } from "../tokens.ts";
import type { InputSize, ModelRequest } from "./dialect.ts";
import { objectsIn } from "./fields.ts";
import { isUsed } from "./openai.ts";

// What a provider adds unseen: a chat template, a system prompt, a preamble for tools.
const BOUND_OVERHEAD = 2048;
const COUNTED_OVERHEAD = 64;
const TOOLS_OVERHEAD = 600;

const IMAGE_TOKENS = { bound: 50_000, atMost: 5000, expected: 1000 };
const MEDIA_BYTES_A_TOKEN = 100;

const TEXT_PART_KEYS = new Set(["type", "text", "refusal", "thinking", "signature", "cache_control"]);

interface Media {
  parts: Set<unknown>;
  images: number;
  inlineImageBytes: number;
  /** Of audio and files. */
  inlineBytes: number;
  /** A file can unpack to far more than its bytes. */
  hasInlineFile: boolean;
  /** Whether the provider fetches input, other than an image, that the request does not carry. */
  hasRemote: boolean;
  storedField: string | undefined;
}

const lengthOf = (holder: unknown, field: string) =>
  isObject(holder) && typeof holder[field] === "string" ? holder[field].length : 0;

function notePart(media: Media, part: JsonObject): void {
  const image = isObject(part.image_url) ? part.image_url.url : part.image_url;
  const audioBytes = lengthOf(part.input_audio, "data");
  const fileData = isObject(part.file) ? part.file.file_data : undefined;
  if (part.file_id != null || (isObject(part.file) && part.file.file_id != null)) {
    media.storedField = "file_id";
    media.hasRemote = true;
  } else if (part.type === "image_url" && typeof image === "string") {
    media.images++;
    media.inlineImageBytes += image.length;
  } else if (part.type === "input_audio" && audioBytes > 0) {
    media.inlineBytes += audioBytes;
  } else if (part.type === "file" && typeof fileData === "string" && !/^(?!data:)\w+:/.test(fileData)) {
    media.inlineBytes += fileData.length;
    media.hasInlineFile = true;
  } else if (part.type === "text" || Object.keys(part).every((key) => TEXT_PART_KEYS.has(key))) {
    return;
  } else {
    media.hasRemote = true;
  }
  media.parts.add(part);
}

export function readMedia(messages: unknown[]): Media {
  const media: Media = {
    parts: new Set(),
    images: 0,
    inlineImageBytes: 0,
    inlineBytes: 0,
    hasInlineFile: false,
    hasRemote: false,
    storedField: undefined,
  };
  for (const { content, audio } of objectsIn(messages)) {
    if (isObject(audio) && audio.id != null) {
      media.storedField = "audio.id";
      media.hasRemote = true;
    }
    if (typeof content === "string") continue;
    for (const part of isObject(content) ? [content] : objectsIn(content)) notePart(media, part);
  }
  return media;
}

export function chatInputSize(
  body: JsonBody,
  media: Media,
  features: ModelRequest["features"],
  { contextWindow }: Model,
): InputSize {
  const { fields } = body;
  const carriedBytes = body.byteLength - media.inlineImageBytes;
  const expectedMedia =
    media.images * IMAGE_TOKENS.expected + Math.ceil(media.inlineBytes / MEDIA_BYTES_A_TOKEN);
  // A client's own chat template, which vLLM accepts, can repeat the prompt any number of times.
  const isOpenEnded =
    media.hasRemote ||
    fields.chat_template != null ||
    features.some(({ feature }) => feature === "providerTools");
  const byBytes = carriedBytes + BOUND_OVERHEAD + media.images * IMAGE_TOKENS.bound;

  return {
    bound: isOpenEnded || media.hasInlineFile ? contextWindow : Math.min(contextWindow, byBytes),
    likely: Math.ceil((carriedBytes - media.inlineBytes) / BYTES_A_TOKEN) + expectedMedia,
    async count() {
      // The JSON's punctuation stands in for the chat template's own tokens.
      const prompt = { ...fields, model: undefined, stream: undefined, stream_options: undefined };
      const text = await countTokens(
        JSON.stringify(prompt, (_key, value: unknown) => (media.parts.has(value) ? undefined : value)),
      );
      const overhead = COUNTED_OVERHEAD + (isUsed(fields.tools ?? fields.functions) ? TOOLS_OVERHEAD : 0);
      const atMost = withMargin(text) + overhead + media.images * IMAGE_TOKENS.atMost + media.inlineBytes;
      return { expected: text + expectedMedia, atMost: isOpenEnded ? contextWindow : atMost };
    },
  };
}
