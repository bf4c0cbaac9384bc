// A tenant's rate limits, as buckets that refill evenly over a minute. They are kept by each node for itself.
import type { Caller } from "@tollway/accounts";
import { TollwayError } from "@tollway/base";

const MINUTE_MS = 60_000;
const FORGET_EVERY = 10_000;

/** How much has been used and has not yet drained away. Keeping that, and not what is left, lets a limit change. */
interface Pace {
  requests: number;
  tokens: number;
  atMs: number;
  concurrent: number;
}

/** A call's place within its tenant's limits. */
export interface Slot {
  headers: Record<string, string>;
  /** `used` is the tokens that the call turned out to use, if that is known. Call it once. */
  end(used?: number): void;
}

const waitMs = (over: number, perMinute: number) => Math.max(0, Math.ceil((over / perMinute) * MINUTE_MS));

function headersOf(pace: Pace, { requestsPerMinute, tokensPerMinute }: NonNullable<Caller["rateLimits"]>) {
  const headers: Record<string, string> = {};
  for (const [kind, limit] of [
    ["requests", requestsPerMinute],
    ["tokens", tokensPerMinute],
  ] as const) {
    if (limit === undefined) continue;
    headers[`x-ratelimit-limit-${kind}`] = String(limit);
    headers[`x-ratelimit-remaining-${kind}`] = String(Math.max(0, Math.floor(limit - pace[kind])));
    headers[`x-ratelimit-reset-${kind}`] = `${waitMs(pace[kind], limit) / 1000}s`;
  }
  return headers;
}

export class RateLimiter {
  readonly #paces = new Map<string, Pace>();
  readonly #now: () => number;
  #callsSinceForgetting = 0;

  constructor(now: () => number) {
    this.#now = now;
  }

  /** Counts a call with its likely input, or throws a 429. Undefined if the caller has no rate limit. */
  enter({ tenant, rateLimits: limits }: Caller, likelyTokens: number, requests: 0 | 1): Slot | undefined {
    if (!limits) return undefined;
    const { requestsPerMinute = Infinity, tokensPerMinute = Infinity, concurrent = Infinity } = limits;
    const pace = this.#paceOf(tenant, requestsPerMinute, tokensPerMinute);
    // A call larger than the whole bucket passes when the bucket is empty, or it never would.
    const tokens = Math.min(likelyTokens, tokensPerMinute);

    const waits = [
      {
        ms: requests * waitMs(pace.requests + 1 - requestsPerMinute, requestsPerMinute),
        limit: `${requestsPerMinute} requests a minute`,
      },
      {
        ms: tokens > 0 ? waitMs(pace.tokens + tokens - tokensPerMinute, tokensPerMinute) : 0,
        limit: `${tokensPerMinute} tokens a minute`,
      },
      { ms: pace.concurrent >= concurrent ? 1000 : 0, limit: `${concurrent} calls at once` },
    ];
    const [longest] = waits.filter(({ ms }) => ms > 0).sort((a, b) => b.ms - a.ms);
    if (longest) {
      const retryAfterSeconds = Math.ceil(longest.ms / 1000);
      const message = `The tenant is at its limit of ${longest.limit}. Try again in ${retryAfterSeconds} s.`;
      throw new TollwayError("rate_limited", message, {
        retryAfterSeconds,
        headers: headersOf(pace, limits),
      });
    }

    pace.requests += requests;
    pace.tokens += tokens;
    pace.concurrent++;
    return {
      headers: headersOf(pace, limits),
      end: (used = tokens) => {
        this.#paceOf(tenant, requestsPerMinute, tokensPerMinute);
        pace.concurrent--;
        pace.tokens = Math.max(0, pace.tokens + used - tokens);
      },
    };
  }

  #paceOf(tenant: string, requestsPerMinute: number, tokensPerMinute: number): Pace {
    const nowMs = this.#now();
    if (++this.#callsSinceForgetting >= FORGET_EVERY) this.#forgetIdle(nowMs);
    let pace = this.#paces.get(tenant);
    if (!pace) this.#paces.set(tenant, (pace = { requests: 0, tokens: 0, atMs: nowMs, concurrent: 0 }));
    const minutes = Math.max(0, nowMs - pace.atMs) / MINUTE_MS;
    const drain = (used: number, perMinute: number) =>
      perMinute === Infinity ? 0 : Math.max(0, used - minutes * perMinute);
    pace.requests = drain(pace.requests, requestsPerMinute);
    pace.tokens = drain(pace.tokens, tokensPerMinute);
    pace.atMs = nowMs;
    return pace;
  }

  #forgetIdle(nowMs: number): void {
    this.#callsSinceForgetting = 0;
    for (const [tenant, { concurrent, atMs }] of this.#paces) {
      if (concurrent === 0 && nowMs - atMs > 60 * MINUTE_MS) this.#paces.delete(tenant);
    }
  }
}
