import type { Client, RequestOptions } from "@modelcontextprotocol/client";
import { z } from "zod";
import { isRecord } from "../values.ts";

const MAX_PAGES = 1000;
const MAX_ITEMS = 20_000;

const FIELDS = {
  "tools/list": "tools",
  "prompts/list": "prompts",
  "resources/list": "resources",
  "resources/templates/list": "resourceTemplates",
};

// The SDK's own schemas would lose a whole list over one sloppy item.
const pageSchema = z.looseObject({ nextCursor: z.string().nullish() });

export async function allPages(
  client: Client,
  method: keyof typeof FIELDS,
  options: RequestOptions,
  _meta?: Record<string, unknown>,
): Promise<Record<string, unknown>[]> {
  const items: Record<string, unknown>[] = [];
  let cursor: string | undefined;
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const page = await client.request({ method, params: { cursor, _meta } }, pageSchema, options);
    const listed = page[FIELDS[method]];
    if (!Array.isArray(listed)) throw new Error(`its answer to ${method} has no list`);
    if (items.length + listed.length > MAX_ITEMS) break;
    items.push(...listed.filter(isRecord));
    if (!page.nextCursor) return items;
    cursor = page.nextCursor;
  }
  throw new Error(`its ${method} passed the limit of ${MAX_PAGES} pages or ${MAX_ITEMS} items`);
}
