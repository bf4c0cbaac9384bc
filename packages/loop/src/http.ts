import { listOf, messageOf, objectOf } from "./values.ts";

// Both checks come before fetch's own, whose errors would quote the secret.

export function httpUrl(typed: string): URL {
  const url = URL.canParse(typed) ? new URL(typed) : undefined;
  if (url && /^https?:$/.test(url.protocol) && !url.username && !url.password) return url;
  throw new TypeError("url must be an http:// or https:// URL with no user name or password.");
}

export function bearer(key: string): string {
  if (typeof key === "string" && /^\s*[!-~]+\s*$/.test(key)) return `Bearer ${key.trim()}`;
  throw new TypeError("key is missing, or has a character that no key has.");
}

/** Fetch says only "fetch failed", and keeps the reason further down the chain of causes. */
export function networkCause(error: unknown): string {
  let deepest = error;
  for (let depth = 0; depth < 5; depth++) {
    const { cause, errors } = objectOf(deepest);
    deepest = cause ?? listOf(errors)[0] ?? deepest;
  }
  return objectOf(deepest).code === "ECONNREFUSED" ? "connection refused" : messageOf(deepest);
}
