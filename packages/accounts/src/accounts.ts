import type { IncomingHttpHeaders } from "node:http";
import { TollwayError } from "@tollway/base";
import type { Database, Transaction } from "@tollway/store";
import { LRUCache } from "lru-cache";
import { type Caller, callerOf } from "./caller.ts";
import { readNamedUser, readSecret } from "./headers.ts";
import { findKeyByHash, hashSecret } from "./keys.ts";
import type { Plans } from "./plans.ts";
import { getTenant } from "./tenants.ts";

/** How long remembered callers are trusted before asking whether another node changed anything. */
const TRUST_MS = 1000;
const REMEMBERED_KEYS = 100_000;

interface Identity {
  caller: Caller;
  actAs: boolean;
  expiresAtMs: number;
}

/** Turns credentials into callers, from memory where it can. */
export class Accounts {
  readonly database: Database;
  readonly plans: Plans;
  // Sized rather than counted, since `max` would allocate all its slots at start.
  readonly #identities = new LRUCache<string, Identity>({
    maxSize: REMEMBERED_KEYS,
    sizeCalculation: () => 1,
  });
  #revision: bigint | undefined;
  #timesForgotten = 0;
  #trustedUntil = 0;
  #revisionCheck: Promise<void> | undefined;

  constructor(database: Database, plans: Plans) {
    this.database = database;
    this.plans = plans;
  }

  async identify(headers: IncomingHttpHeaders): Promise<Caller> {
    const secret = readSecret(headers);
    if (!secret) {
      throw new TollwayError("invalid_credential", "The request has no key. Send Authorization: Bearer KEY.");
    }
    const caller = await this.#callerFor(hashSecret(secret), readNamedUser(headers));
    if (headers["x-tollway-tenant"] !== undefined) {
      throw new TollwayError(
        "not_allowed",
        "This key belongs to a tenant, so it may not send x-tollway-tenant.",
      );
    }
    return caller;
  }

  /** Makes a change that takes rights away or alters them. It holds here at once, and on other nodes in 2 s. */
  async change<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    try {
      return await this.database.transaction(async (transaction) => {
        // First, so that this row's lock also puts concurrent changes in order.
        await transaction.run("UPDATE tollway_accounts_revision SET revision = revision + 1");
        return work(transaction);
      });
    } finally {
      this.#forget();
    }
  }

  async #callerFor(secretHash: string, user: string | undefined): Promise<Caller> {
    let identity: Identity;
    try {
      if (performance.now() > this.#trustedUntil) await (this.#revisionCheck ??= this.#checkRevision());
      identity = this.#identities.get(secretHash) ?? (await this.#load(secretHash));
    } catch (cause) {
      if (cause instanceof TollwayError) throw cause;
      const message = "Tollway cannot read its database, so it cannot check the key. Try again shortly.";
      throw new TollwayError("unavailable", message, { retryAfterSeconds: 1, cause });
    }

    if (Date.now() >= identity.expiresAtMs)
      throw new TollwayError("invalid_credential", "The key has expired.");
    if (user === undefined) return identity.caller;
    if (!identity.actAs) {
      throw new TollwayError("not_allowed", "Only a key made with actAs may send x-tollway-user.");
    }
    return { ...identity.caller, user, refresh: () => this.#callerFor(secretHash, user) };
  }

  async #load(secretHash: string): Promise<Identity> {
    const timesForgotten = this.#timesForgotten;
    const key = await findKeyByHash(this.database, secretHash);
    if (!key) {
      throw new TollwayError(
        "invalid_credential",
        "The key is not known. Use a tenant's key, which starts with tw_.",
      );
    }
    if (key.revokedAt) throw new TollwayError("invalid_credential", "The key was revoked.");
    const tenant = await getTenant(this.database, key.tenant);
    const identity = {
      caller: { ...callerOf(key, tenant, this.plans), refresh: () => this.#callerFor(secretHash, undefined) },
      actAs: key.actAs ?? false,
      expiresAtMs: key.expiresAt ? Date.parse(key.expiresAt) : Infinity,
    };
    // A change that landed during these reads may have outdated them.
    if (timesForgotten === this.#timesForgotten) this.#identities.set(secretHash, identity);
    return identity;
  }

  async #checkRevision(): Promise<void> {
    const askedAt = performance.now();
    try {
      const [row] = await this.database.all<{ revision: bigint }>(
        "SELECT revision FROM tollway_accounts_revision",
      );
      if (row?.revision !== this.#revision) this.#forget();
      this.#revision = row?.revision;
      this.#trustedUntil = askedAt + TRUST_MS;
    } finally {
      this.#revisionCheck = undefined;
    }
  }

  #forget(): void {
    this.#identities.clear();
    this.#timesForgotten++;
  }
}
