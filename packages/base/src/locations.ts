import { z } from "zod";

export const location = z.enum(["hosted", "self-hosted"]);

export type Location = z.output<typeof location>;

/** For a host as a parsed URL has it, or a bare IPv6 address. */
export const isLoopback = (host: string): boolean => /^(localhost\.?|127(\.\d+){3}|\[?::1\]?)$/i.test(host);
