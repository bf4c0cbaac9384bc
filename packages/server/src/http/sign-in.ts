// What lets an MCP client sign in: the challenge at /mcp, the documents under /.well-known/, and /oauth/.
import type { IncomingMessage, ServerResponse } from "node:http";
import { type Caller, Discovery, loadOAuthServer, readSecret } from "@tollway/accounts";
import { TollwayError } from "@tollway/base";
import { NOBODY } from "../overload/capacity.ts";
import type { Guard } from "../overload/guard.ts";
import type { Rooms } from "../rooms.ts";
import { sendJson } from "./reply.ts";

/** Clients put the path of the resource or of the issuer after the document's name. */
const DOCUMENT = /^\/\.well-known\/oauth-(protected-resource|authorization-server)(\/|$)/;

export class SignIn {
  readonly #rooms: Rooms;
  readonly #guard: Guard;
  readonly #discovery: Discovery;
  #server: ReturnType<typeof loadOAuthServer> | undefined;

  constructor(rooms: Rooms, guard: Guard) {
    this.#guard = guard;
    this.#rooms = rooms;
    this.#discovery = new Discovery(rooms.accounts.auth, rooms.publicUrl);
  }

  /** Identifies a caller of /mcp. A 401 says where to sign in. */
  async identify(request: IncomingMessage): Promise<Caller> {
    try {
      return await this.#guard.identify(this.#rooms.accounts, request, { atMcp: true });
    } catch (error) {
      if (!(error instanceof TollwayError) || error.status !== 401) throw error;
      const challenge = this.#discovery.challenge(readSecret(request.headers) ? "invalid_token" : undefined);
      throw new TollwayError(error.code, error.message, { headers: { "www-authenticate": challenge } });
    }
  }

  scopeChallengeFor({ readOnly }: Caller): string | undefined {
    return readOnly ? this.#discovery.challenge("insufficient_scope") : undefined;
  }

  /** False if the request is not one of these. */
  async answer(path: string, request: IncomingMessage, response: ServerResponse): Promise<boolean> {
    const { accounts, egress, log, publicUrl } = this.#rooms;
    const { oauth } = accounts.auth;
    if (oauth && path.startsWith("/oauth/")) {
      this.#guard.capacity.admit(NOBODY, response).leave();
      const fetch = egress.fetch.bind(egress);
      this.#server ??= loadOAuthServer({ ...oauth, accounts, issuer: publicUrl(), fetch, log });
      await (
        await this.#server
      )(request, response);
      return true;
    }

    const [, name] = DOCUMENT.exec(path) ?? [];
    if (!name || (request.method !== "GET" && request.method !== "HEAD")) return false;
    const document =
      name === "protected-resource"
        ? this.#discovery.protectedResource()
        : this.#discovery.authorizationServer();
    if (!document) {
      throw new TollwayError(
        "not_found",
        "This Tollway has no OAuth sign-in of its own. Its config needs auth.oauth.",
      );
    }
    sendJson(response, 200, JSON.stringify(document));
    return true;
  }
}
