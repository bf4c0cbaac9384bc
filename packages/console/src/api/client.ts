import { createClient } from "@tollway/client";
import { cache, SESSION } from "./cache.ts";

/** Whichever request finds that the session has ended brings up the sign-in page. */
async function fetchInSession(url: RequestInfo | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((cause: unknown) => {
    throw cause instanceof TypeError ? new Error("Tollway cannot be reached.", { cause }) : cause;
  });
  if (response.status === 401 && cache.getQueryData(SESSION)) cache.setQueryData(SESSION, null);
  return response;
}

export const api = createClient({ url: location.origin, fetch: fetchInSession });
