import type { TestReply } from "./script.ts";

export const FINGERPRINT = "tollway-test-provider";

export const BYTES_PER_TOKEN = 4;

export const countTokens = (text: string) => Math.ceil(Buffer.byteLength(text) / BYTES_PER_TOKEN);

/** What a route would send. The server applies the delays and faults of `reply` to it. */
export type Answer = { reply: TestReply } & ({ body: object } | { chunks: Iterable<object> });
