// Readers for values whose shape nobody has promised.

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const objectOf = (value: unknown) => (isObject(value) ? value : {});

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const textOf = (value: unknown) => (typeof value === "string" ? value : undefined);

export function parseObject(json: string): Record<string, unknown> | undefined {
  try {
    const value: unknown = JSON.parse(json);
    return isObject(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

export const shorten = (text: string) => (text.length > 300 ? `${text.slice(0, 300)}…` : text);

export const messageOf = (error: unknown) => textOf(objectOf(error).message) ?? String(error);

/** A copy as JSON would store it. */
export const copyOf = <Value>(value: Value): Value => JSON.parse(JSON.stringify(value));
