import type { Blame } from "../failure.ts";

export interface Request {
  method: string;
  input: unknown;
}

/** A child sends one when it is ready, and one for each request. */
export type Reply = { value: unknown; grownBytes: number } | { blame: Blame | undefined; message: string };

/** What a child's watchdog writes to stdout before it ends the child. */
export const OUT_OF_MEMORY = "out of memory";
