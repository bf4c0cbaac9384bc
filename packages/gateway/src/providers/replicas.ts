import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { ModelRequest } from "../dialects/dialect.ts";
import type { Provider } from "./provider.ts";

const FIRST_COOL_DOWN_MS = 5000;
const LONGEST_COOL_DOWN_MS = 60_000;
/** A conversation leaves its cache behind once its replica has this many more calls than the idlest. */
const AFFINITY_SLACK = 4;
const REMEMBERED_CONVERSATIONS = 50_000;

interface Conversation {
  /** The same on every turn. */
  key: string;
  isOngoing: boolean;
}

/** A conversation is known by the client's own key for it, or else by all that precedes the model's first turn. */
export function conversationOf(tenant: string, request: ModelRequest): Conversation {
  const { turns, conversationKey: clientKey } = request;
  const all: { role?: unknown; type?: unknown }[] = Array.isArray(turns)
    ? turns
    : [{ role: "user", content: turns }];
  const firstReply = all.findIndex(
    (turn) => !["system", "developer", "user", undefined].includes((turn?.role ?? turn?.type) as string),
  );
  const opening = clientKey ?? (firstReply < 0 ? all : all.slice(0, firstReply));
  // Clients move their cache markers from turn to turn.
  const text = JSON.stringify([tenant, opening], (key, value: unknown) =>
    key === "cache_control" ? undefined : value,
  );
  return {
    key: hash("sha1", request.prompt.body.inFull(text), "base64"),
    isOngoing: firstReply >= 0 || clientKey != null,
  };
}

/** The providers that serve one model alike, and what this node has learnt about them. */
export class Replicas {
  readonly all: Provider[];
  readonly #trouble = new Map<Provider, { coolDownMs: number; until: number }>();
  readonly #homes = new LRUCache<string, Provider>({
    maxSize: REMEMBERED_CONVERSATIONS,
    sizeCalculation: () => 1,
  });
  #turn = 0;

  constructor(all: Provider[]) {
    this.all = all;
  }

  /** One of `among`, which is not empty. When all are cooling down, one is tried anyway. */
  pick(among: Provider[], conversation = (): Conversation => ({ key: "", isOngoing: false })): Provider {
    if (this.all.length === 1) return among[0] as Provider;
    const now = performance.now();
    const rested = among.filter((provider) => (this.#trouble.get(provider)?.until ?? 0) <= now);
    const candidates = rested.length > 0 ? rested : among;
    const fewest = Math.min(...candidates.map(({ callsInFlight }) => callsInFlight));

    const { key, isOngoing } = conversation();
    const home = isOngoing ? this.#homes.get(key) : undefined;
    if (home && candidates.includes(home) && home.callsInFlight <= fewest + AFFINITY_SLACK) return home;
    const idlest = candidates.filter(({ callsInFlight }) => callsInFlight === fewest);
    const chosen = idlest[this.#turn++ % idlest.length] as Provider;
    this.#homes.set(key, chosen);
    return chosen;
  }

  reportSuccess(provider: Provider): void {
    this.#trouble.delete(provider);
  }

  reportFailure(provider: Provider, retryAfterMs = 0): void {
    const now = performance.now();
    const earlier = this.#trouble.get(provider);
    // Calls that were already on their way fail together, which is one failure and not many.
    if (earlier && earlier.until > now) return;
    const wantedMs = Math.max(retryAfterMs, earlier ? earlier.coolDownMs * 2 : FIRST_COOL_DOWN_MS);
    const coolDownMs = Math.min(wantedMs, LONGEST_COOL_DOWN_MS);
    this.#trouble.set(provider, { coolDownMs, until: now + coolDownMs });
  }
}
