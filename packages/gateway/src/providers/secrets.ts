// Providers quote the operator's credentials back, above all in errors.
import type { Dispatcher } from "undici";
import type { ProviderConfig } from "../config.ts";

/** Very short values are placeholders, and taking them out would garble ordinary words. */
const SHORTEST_SECRET = 6;
const STARRED_KEY = /\bsk-[\w-]{0,40}\*{3,}\w{0,8}/g;

function proxySecrets(proxy: string): string[] {
  const { username, password } = new URL(proxy);
  const login = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString("base64");
  return password ? [password, decodeURIComponent(password), login] : [];
}

export class Secrets {
  /** Longest first, since one may contain another. */
  readonly #spellings: string[];

  constructor({ apiKey, headers, aws, proxy }: ProviderConfig, url: URL) {
    const spellings = [
      apiKey,
      ...Object.values<string | undefined>({ ...headers, ...aws }),
      ...(proxy ? proxySecrets(proxy) : []),
      // Azure's errors about a version are of no use without it.
      ...[...url.searchParams].flatMap(([key, value]) => (key === "api-version" ? [] : value)),
    ]
      .map((secret = "") => secret.replace(/^(Bearer|Basic) /i, ""))
      .filter((secret) => secret.length >= SHORTEST_SECRET)
      .flatMap((secret) => {
        const inJson = JSON.stringify(secret).slice(1, -1);
        return [secret, inJson, inJson.replaceAll("/", "\\/"), encodeURIComponent(secret)];
      });
    this.#spellings = [...new Set(spellings)].toSorted((a, b) => b.length - a.length);
  }

  redact(text: string): string {
    return this.#spellings
      .reduce((redacted, secret) => redacted.replaceAll(secret, "[redacted]"), text)
      .replace(STARRED_KEY, "[redacted]");
  }

  /** For text that may be split anywhere. Only an end that could be the start of a secret waits for more. */
  newStreamRedactor(): (chunk: Buffer, isLast: boolean) => Buffer {
    let waiting = "";
    return (chunk, isLast) => {
      // Latin-1 gives back every byte as it came.
      const text = this.redact(waiting + chunk.toString("latin1"));
      let end = isLast ? text.length : Math.max(0, text.length - (this.#spellings[0]?.length ?? 0));
      while (!this.#spellings.some((secret) => secret.startsWith(text.slice(end))) && end < text.length)
        end++;
      waiting = text.slice(end);
      return Buffer.from(text.slice(0, end), "latin1");
    };
  }

  redactHeader(value: string | string[] | undefined): string | string[] | undefined {
    const text = String(value);
    return this.#spellings.some((secret) => text.includes(secret)) ? this.redact(text) : value;
  }

  redactHeaders(headers: Dispatcher.ResponseData["headers"]): void {
    for (const name in headers) headers[name] = this.redactHeader(headers[name]);
  }
}
