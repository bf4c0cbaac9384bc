/** What sets one kind of provider apart. Adding a kind is adding a row. */
export interface ProviderType {
  /** Left out where there is no usual address, so the config must give one. */
  url?: string;
  location: "hosted" | "self-hosted";
  needsKey?: true;
  /** The one field of a Chat request that this provider is known to stop at. */
  capField: "max_tokens" | "max_completion_tokens";
  /** Models that reason out of sight, so that what a client saw says little about the bill. */
  hidesOutput?: RegExp;
  /** Its usage counts one choice however many it made, so more cannot be metered. */
  countsOneChoice?: true;
}

const types = {
  // The o-series and later refuse max_tokens.
  openai: {
    url: "https://api.openai.com/v1",
    location: "hosted",
    needsKey: true,
    capField: "max_completion_tokens",
    hidesOutput: /^(ft:)?(o\d|gpt-[5-9])/,
  },
  // DeepSeek and others ignore max_completion_tokens.
  "openai-compatible": { location: "hosted", capField: "max_tokens" },
  // Ollama ignores max_completion_tokens, and would write on for ten context windows.
  ollama: { url: "http://127.0.0.1:11434/v1", location: "self-hosted", capField: "max_tokens" },
  vllm: { url: "http://127.0.0.1:8000/v1", location: "self-hosted", capField: "max_tokens" },
  llamacpp: {
    url: "http://127.0.0.1:8080/v1",
    location: "self-hosted",
    capField: "max_tokens",
    countsOneChoice: true,
  },
  test: { location: "self-hosted", capField: "max_tokens" },
} satisfies Record<string, ProviderType>;

export type ProviderTypeName = keyof typeof types;

export const providerTypes: Record<ProviderTypeName, ProviderType> = types;
