// Reading the few fields that decide a price. These run on every call, so they are plain checks and not schemas.
import { quote } from "@tollway/base";
import { foldKey, invalid, type JsonObject } from "../json-body.ts";

export function readModelName({ model }: JsonObject): string {
  if (typeof model === "string" && model) return model;
  throw invalid('The body needs "model", a string. GET /v1/models lists the names.');
}

export function readCount(value: unknown, field: string, max: number): number | undefined {
  if (value == null) return undefined;
  const count = typeof value === "string" && /^\d+$/.test(value) ? Number(value) : value;
  if (typeof count === "number" && Number.isInteger(count) && count >= 1 && count <= max) return count;
  throw invalid(`${field} must be a whole number from 1 to ${max}.`);
}

/**
 * Makes a check that refuses any other spelling of a `watched` field, and any spelling of an alias. Either
 * would pass unread here, and could override at the provider what was held for. `aliases` gives the field to use.
 */
export function spellingGuard(
  watched: string[],
  aliases: Record<string, string>,
): (fields: JsonObject) => void {
  const exact = new Set(watched);
  const proper = new Map([
    ...watched.map((field) => [foldKey(field), field] as const),
    ...Object.entries(aliases).map(([alias, field]) => [foldKey(alias), field] as const),
  ]);
  return (fields) => {
    for (const key in fields) {
      const field = exact.has(key) ? undefined : proper.get(foldKey(key));
      if (field)
        throw invalid(`${quote(key)} could override "${field}" at the provider. Send only "${field}".`);
    }
  };
}

export const objectsIn = (list: unknown): JsonObject[] =>
  Array.isArray(list) ? list.filter((item) => typeof item === "object" && item !== null) : [];
