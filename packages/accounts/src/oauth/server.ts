// Answers all under /oauth/. This file and oidc-provider are loaded by the first such request.
import type { IncomingMessage, ServerResponse } from "node:http";
import { type Log, messageOf, TollwayError } from "@tollway/base";
import type { KoaContextWithOIDC as Context } from "oidc-provider";
import type { Accounts } from "../accounts.ts";
import { hasConnections } from "./connections.ts";
import { answerConsent } from "./consent.ts";
import { ENDPOINTS, isReadOnly, scopeOf } from "./discovery.ts";
import { Provider } from "./library.ts";
import { showProblem } from "./pages.ts";
import { createProvider, resourcesOf } from "./provider.ts";
import { prune } from "./prune.ts";
import { requestIdOf } from "./requests.ts";
import { Throttle } from "./throttle.ts";

const MAX_QUERY_LENGTH = 8192;
const PRUNE_EVERY_MS = 10_000;
const CONSENT_PATH = /^\/oauth\/consent\/(\w+)$/;
const PASSED_ON = /^(client_id|redirect_uri|response_type|state|code_challenge(_method)?|resource)$/;

export interface OAuthOptions {
  accounts: Accounts;
  /** The public URL. */
  issuer: string;
  loginUrl: string;
  /** For URLs that clients supply, so it must go through the egress guard. */
  fetch(this: void, url: string, signal?: AbortSignal | null): Promise<Response>;
  log: Log;
}

export type OAuthServer = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** Leaves out what is OpenID's or another server's, and puts the scope and the resource in our own terms. */
function tidyQuery(typed: string, issuer: string): string {
  if (typed.length > MAX_QUERY_LENGTH) {
    throw new TollwayError("invalid_request", "The authorization request is over the limit of 8 KB.");
  }
  const asked = new URLSearchParams(typed);
  const query = new URLSearchParams([...asked].filter(([name, value]) => PASSED_ON.test(name) && value));
  query.set("scope", scopeOf(isReadOnly(asked.get("scope"))));
  const resources = resourcesOf(issuer);
  if (query.getAll("resource").every((resource) => resources.includes(resource))) {
    // The request for a token may write it in another of these ways.
    query.delete("resource");
    for (const resource of resources) query.append("resource", resource);
  }
  return query.toString();
}

const withoutByteOrderMark = ({ body, headers }: Response) =>
  new Response(body?.pipeThrough(new TextDecoderStream()).pipeThrough(new TextEncoderStream()), {
    headers: [...headers],
  });

function refuse(context: Context, { status, message, retryAfterSeconds }: TollwayError): void {
  context.status = status;
  if (retryAfterSeconds) context.set("retry-after", String(retryAfterSeconds));
  if (context.accepts("json", "html") === "html") return showProblem(context, message);
  const error = retryAfterSeconds ? "temporarily_unavailable" : "invalid_request";
  context.body = { error, error_description: message };
}

export function createOAuthServer({ accounts, issuer, loginUrl, fetch, log }: OAuthOptions): OAuthServer {
  const { protocol, host, pathname } = new URL(issuer);
  const registrations = new Throttle("registrations");
  const signIns = new Throttle("sign-ins");
  const fetches = new Throttle("new clients");
  const metOutage = new WeakSet<object>();
  let nextPruneAt = 0;

  const provider = createProvider(accounts, issuer, async (target, init) => {
    const context = Provider.ctx as Context;
    const url = target instanceof Request ? target.url : String(target);
    try {
      const clientId = context.oidc.client?.clientId ?? url;
      if (!(await hasConnections(accounts.database, clientId))) fetches.count(context.req);
      const response = await fetch(url, init?.signal);
      if (response.status >= 500 || response.status === 429) metOutage.add(context);
      return response.status === 200 ? withoutByteOrderMark(response) : response;
    } catch (error) {
      metOutage.add(context);
      log.info(
        { cause: messageOf((error as Error).cause ?? error) },
        "An OAuth client's document could not be fetched",
      );
      throw error;
    }
  });

  async function authorize(context: Context, next: () => Promise<void>): Promise<void> {
    signIns.count(context.req);
    context.querystring = tidyQuery(context.querystring, issuer);
    await next();
    const interaction = context.oidc?.entities.Interaction;
    if (!interaction) return;
    const login = new URL(loginUrl);
    login.searchParams.set("request", requestIdOf(interaction.uid));
    context.redirect(login.href);
  }

  async function answer(context: Context, next: () => Promise<void>): Promise<void> {
    // oidc-provider also serves other letter cases and a final slash, and those must not pass the limits by.
    const path = context.path.toLowerCase().replace(/\/+$/, "");
    const [, requestId] = CONSENT_PATH.exec(path) ?? [];
    if (requestId) return answerConsent(accounts, context, requestId);
    if (path === ENDPOINTS.authorization) return authorize(context, next);
    if (path === ENDPOINTS.registration) registrations.count(context.req);
    await next();
    // Told that it is not known, a client would throw its tokens away.
    if (path === ENDPOINTS.token && context.status >= 400 && metOutage.has(context)) {
      const message = "The client's metadata document or keys cannot be fetched. Try again shortly.";
      throw new TollwayError("unavailable", message, { retryAfterSeconds: 5 });
    }
  }

  provider.use(async (untyped, next) => {
    const context = Object.assign(untyped as Context, { mountPath: pathname.replace(/\/$/, "") });
    context.set("cache-control", "no-store");
    // Rows are only added here, so pruning here keeps pace with them and needs no timer.
    if (Date.now() >= nextPruneAt) {
      nextPruneAt = Date.now() + PRUNE_EVERY_MS;
      await prune(accounts.database).catch((err: unknown) =>
        log.error({ err }, "OAuth's tables could not be pruned"),
      );
    }
    await answer(context, next).catch((error: unknown) => {
      if (!(error instanceof TollwayError)) throw error;
      refuse(context, error);
    });
  });
  const logFault = (err: unknown) => log.error({ err }, "An OAuth request failed inside Tollway");
  provider.on("server_error", (_context, error) => logFault(error));
  provider.onerror = logFault;

  // Its URLs and its cookies' Secure flag follow these headers, which so come from the config and never the sender.
  provider.proxy = true;
  const callback = provider.callback();
  return (request, response) => {
    Object.assign(request.headers, { "x-forwarded-proto": protocol.slice(0, -1), "x-forwarded-host": host });
    return callback(request, response);
  };
}
