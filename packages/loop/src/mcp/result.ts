import type { CallToolResult, ContentBlock } from "@modelcontextprotocol/client";
import type { Image } from "../model.ts";
import type { ToolResult } from "../tools.ts";
import { objectOf, textOf } from "../values.ts";

/** Any other type makes a provider refuse the whole request, and every later one. */
const SHOWN_IMAGE = /^image\/(png|jpeg|gif|webp)$/;

export function toResult({ content, structuredContent, isError, _meta = {} }: CallToolResult): ToolResult {
  const parts = content.map(toText);
  // A server should repeat structured content as text, but not all do.
  if (structuredContent !== undefined && !content.some((block) => block.type === "text")) {
    parts.push(JSON.stringify(structuredContent));
  }
  const images = content.flatMap((block) => imageIn(block) ?? []);
  const errorCode = textOf(_meta["tollway/error"]);
  const { id, tool, url, expiresAt } = objectOf(_meta["tollway/approval"]);
  const isPending = isError && errorCode === "approval_pending" && typeof id === "string";
  return {
    text: parts.join("\n"),
    isError,
    images: images.length > 0 ? images : undefined,
    callId: textOf(_meta["tollway/callId"]),
    charge: textOf(_meta["tollway/totalCharge"] ?? _meta["tollway/charge"]),
    errorCode,
    needs: isPending
      ? { approval: { id, tool: textOf(tool), url: textOf(url), expiresAt: textOf(expiresAt) } }
      : undefined,
  };
}

function imageIn(block: ContentBlock): Image | undefined {
  const { mimeType, data, blob = data } = objectOf(block.type === "resource" ? block.resource : block);
  const isShown = typeof mimeType === "string" && SHOWN_IMAGE.test(mimeType) && typeof blob === "string";
  return isShown ? { mimeType, data: blob } : undefined;
}

function toText(block: ContentBlock): string {
  if (imageIn(block)) return "[an image, shown below]";
  switch (block.type) {
    case "text":
      return block.text;
    case "resource_link":
      return `[${block.name}](${block.uri})`;
    case "resource":
      return "text" in block.resource ? block.resource.text : `[${block.resource.uri}, not shown]`;
    default:
      return `[${block.mimeType}, not shown]`;
  }
}
