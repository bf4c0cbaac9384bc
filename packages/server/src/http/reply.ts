import type { IncomingMessage, ServerResponse } from "node:http";
import { messageOf, TollwayError } from "@tollway/base";
import { errorShapeFor } from "@tollway/gateway";
import { DatabaseError } from "@tollway/store";
import type { Rooms } from "../rooms.ts";
import { TENANT_ROUTES } from "./cors.ts";

export const pathOf = ({ url = "" }: Pick<IncomingMessage, "url">): string =>
  url.includes("?") ? url.slice(0, url.indexOf("?")) : url;

export function sendJson(response: ServerResponse, status: number, json: string, headers = {}): void {
  const length = Buffer.byteLength(json);
  response
    .writeHead(status, { "content-type": "application/json", "content-length": length, ...headers })
    .end(json);
}

const plainErrorBody = ({ code, message }: TollwayError): string =>
  JSON.stringify({ error: { code, message } });

function toRefusal(thrown: unknown): TollwayError {
  if (thrown instanceof TollwayError) return thrown;
  if (thrown instanceof DatabaseError) {
    const message = "Tollway cannot use its database. Its log has the cause. Try again shortly.";
    return new TollwayError("unavailable", message, { retryAfterSeconds: 1 });
  }
  return new TollwayError("internal_error", "Tollway failed to answer. Its log has the cause.");
}

/** Answers with a refusal. What is not one is a fault of ours: it is logged, and its text stays here. */
export function sendError({ log, metrics }: Rooms, response: ServerResponse, thrown: unknown): void {
  // Express shortens `url` inside a router.
  const request: IncomingMessage & { originalUrl?: string } = response.req;
  const path = pathOf({ url: request.originalUrl ?? request.url });
  const errorBody = /^\/(v1|providers\/)/.test(path) ? errorShapeFor(path, request.headers) : plainErrorBody;
  const error = toRefusal(thrown);
  // A key's secret is easily put where its id belongs, and a user's name must not outlast its erasure.
  const about = {
    method: request.method,
    path: path
      .replace(/tw(admin|pass)?_\w+/g, "[key]")
      .replace(/\/users\/[^/]+/, "/users/[user]")
      .slice(0, 200),
    code: error.code,
  };
  if (error !== thrown) log.error({ ...about, err: thrown }, "A request failed inside Tollway");
  // The message is left out, since it can quote the request.
  else
    log.info(
      { ...about, status: error.status, cause: error.cause && messageOf(error.cause) },
      "Refused a request",
    );
  metrics.countRefusal(error.code);
  if (TENANT_ROUTES.test(path)) metrics.recentRefusals.count(error.code);

  if (response.headersSent) response.destroy();
  else sendJson(response, error.status, errorBody(error), error.headers());
}
