// A client of the old era sets its log level and unsubscribes in requests of their own. It is given an id to
// be known by, which is no session: a node that has never seen the id serves it all the same.
import { createHash, randomUUID } from "node:crypto";
import { identityOf, type ToolCaller } from "../caller.ts";

const HEADER = "mcp-session-id";

export function giveId(response: Response): Response {
  if (response.ok) response.headers.set(HEADER, randomUUID());
  return response;
}

/** The id counts only within its tenant and user. */
export const clientOf = (caller: ToolCaller, request: Request | undefined): string =>
  createHash("sha256")
    .update(JSON.stringify([identityOf(caller), request?.headers.get(HEADER)]))
    .digest("base64url");
