import { type Dispatcher, Pool } from "undici";
import type { ProviderConfig } from "./config.ts";
import { type ProviderType, providerTypes } from "./provider-types.ts";

const CONNECT_TIMEOUT_MS = 10_000;

/** A base URL with no version in its path gets /v1, and one with two gets one. */
export function baseUrlOf(url: string): string {
  const { origin, pathname } = new URL(url);
  const path = pathname.replace(/\/+$/, "").replace(/(\/v1){2,}$/, "/v1");
  return origin + (/\/v\d/.test(path) ? path : `${path}/v1`);
}

/** One server that Tollway forwards to. */
export class Provider {
  readonly name: string;
  readonly config: ProviderConfig;
  readonly type: ProviderType;
  readonly #pool: Pool;
  readonly #basePath: string;
  readonly #query: string;
  readonly #headers: string[];
  readonly #secrets: string[];
  readonly #onClose: (() => Promise<void>) | undefined;

  private constructor(name: string, config: ProviderConfig, onClose?: () => Promise<void>) {
    const type = providerTypes[config.type];
    const url = new URL(config.url ?? type.url ?? "");
    this.name = name;
    this.config = config;
    this.type = { ...type, capField: config.capField ?? type.capField };
    this.#onClose = onClose;
    this.#basePath = new URL(baseUrlOf(url.href)).pathname;
    this.#query = url.search;
    this.#pool = new Pool(url.origin, {
      connectTimeout: Math.min(CONNECT_TIMEOUT_MS, config.timeout),
      headersTimeout: config.timeout,
      bodyTimeout: config.timeout,
    });

    // None of the client's headers go upstream. Usage cannot be read from a compressed reply.
    const headers = new Headers({ "content-type": "application/json", "accept-encoding": "identity" });
    headers.set("user-agent", "tollway");
    if (config.apiKey) headers.set("authorization", `Bearer ${config.apiKey}`);
    for (const [header, value] of Object.entries(config.headers ?? {})) headers.set(header, value);
    this.#headers = [...headers].flat();

    // Very short values are placeholders, and taking them out would garble ordinary words.
    const secrets = [
      config.apiKey ?? "",
      ...Object.values(config.headers ?? {}),
      ...url.searchParams.values(),
    ];
    this.#secrets = secrets
      .map((secret) => secret.replace(/^(Bearer|Basic) /i, ""))
      .filter((secret) => secret.length >= 6)
      .flatMap((secret) => [secret, secret.replaceAll("/", "\\/"), encodeURIComponent(secret)]);
  }

  static async open(name: string, config: ProviderConfig): Promise<Provider> {
    if (config.type !== "test") return new Provider(name, config);
    const { startTestProvider } = await import("./test-provider/server.ts");
    const server = await startTestProvider(config.replies ?? []);
    return new Provider(name, { ...config, url: server.url, apiKey: server.apiKey }, () => server.close());
  }

  post(path: string, body: Buffer, handler: Dispatcher.DispatchHandler): void {
    this.#pool.dispatch(
      { method: "POST", path: this.#basePath + path + this.#query, headers: this.#headers, body },
      handler,
    );
  }

  /** Providers quote the operator's key in errors, whole or with its middle starred out. */
  redact(text: string): string {
    return this.#secrets
      .reduce((redacted, secret) => redacted.replaceAll(secret, "[redacted]"), text)
      .replace(/\bsk-[\w-]{0,40}\*{3,}\w{0,8}/g, "[redacted]");
  }

  async close(): Promise<void> {
    await this.#pool.destroy();
    await this.#onClose?.();
  }
}
