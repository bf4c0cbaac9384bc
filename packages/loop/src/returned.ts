// What a tool returned, as a result. A tool written in JavaScript may return any value, and by now it has acted.
import type { ToolResult } from "./tools.ts";
import { isObject, objectOf, textOf } from "./values.ts";

type Check = (value: unknown, result: Record<string, unknown>) => boolean;

const isText = (value: unknown) => typeof value === "string";

const isListWith =
  (...fields: string[]): Check =>
  (value) =>
    Array.isArray(value) && value.every((item) => fields.every((field) => isText(objectOf(item)[field])));

/** Ordinary data may have fields of these names too: an invoice its `charge`, an account its `plan`. */
const FIELDS: Record<keyof ToolResult, Check> = {
  text: isText,
  isError: (value) => typeof value === "boolean",
  images: isListWith("mimeType", "data"),
  errorCode: (value, { isError }) => isText(value) && isError === true,
  callId: isText,
  charge: (value, { callId, events }) => isText(value) && (callId ?? events) !== undefined,
  needs: (value) => isText(objectOf(value).question) || isText(objectOf(objectOf(value).approval).id),
  plan: isListWith("text", "status"),
  events: isListWith("type", "at"),
};

function isResult(value: unknown): value is ToolResult {
  if (!isObject(value) || !isText(value.text)) return false;
  return Object.entries(value).every(
    ([key, field]) =>
      Object.hasOwn(FIELDS, key) && (field === undefined || FIELDS[key as keyof ToolResult](field, value)),
  );
}

const withBigints = (_key: string, value: unknown) => (typeof value === "bigint" ? String(value) : value);

export const resultOf = (returned: unknown): ToolResult =>
  isResult(returned) ? returned : { text: textOf(returned) ?? JSON.stringify(returned, withBigints) ?? "" };
