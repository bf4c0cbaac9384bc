/** Each of these is a part of another count, and may have a rate of its own. */
export const PART_OF = {
  cacheWrite1h: "cacheWrite",
  inputAudio: "input",
  cacheReadAudio: "cacheRead",
  outputAudio: "output",
  outputImage: "output",
} as const;

export const TOKEN_KINDS = ["input", "cacheRead", "cacheWrite", "output"] as const;

/** These are priced by the piece. `call` counts a call that succeeded. */
export const FEE_KINDS = ["call", "webSearch", "fileSearch"] as const;

export type Details = Partial<Record<keyof typeof PART_OF | (typeof FEE_KINDS)[number], number>>;

/** `input` leaves out the cached tokens, and `output` includes `reasoning`. */
export interface Usage extends Record<(typeof TOKEN_KINDS)[number] | "reasoning", number> {
  details?: Details;
}

export const NO_USAGE: Usage = Object.freeze({
  input: 0,
  cacheRead: 0,
  cacheWrite: 0,
  output: 0,
  reasoning: 0,
});

/** Of a tool or a route that has a flat price. */
export const ONE_CALL: Usage = Object.freeze({ ...NO_USAGE, details: { call: 1 } });

/** A count past this is a provider's mistake. */
export const MAX_TOKENS = 1_000_000_000;

export const allInput = (usage: Usage): number => usage.input + usage.cacheRead + usage.cacheWrite;

/** Adds the details that are not zero. Parts are cut to fit their whole, so no token is priced twice. */
export function withDetails(usage: Usage, more: Details): Usage {
  let details: Details | undefined;
  let rest: Usage | undefined;
  for (const [kind, reported] of Object.entries({ ...usage.details, ...more })) {
    if (!reported) continue;
    rest ??= { ...usage };
    const whole = PART_OF[kind as keyof typeof PART_OF] as (typeof TOKEN_KINDS)[number] | undefined;
    const count = whole ? Math.min(reported, rest[whole]) : reported;
    if (whole) rest[whole] -= count;
    if (count > 0) details = { ...details, [kind]: count };
  }
  return details ? { ...usage, details } : usage;
}

export function totalUsage(usages: Usage[]): Usage {
  const total = { ...NO_USAGE };
  const details: Record<string, number> = {};
  for (const usage of usages) {
    for (const kind of [...TOKEN_KINDS, "reasoning"] as const) total[kind] += usage[kind];
    for (const [kind, count] of Object.entries(usage.details ?? {}))
      details[kind] = (details[kind] ?? 0) + count;
  }
  return withDetails(total, details);
}
