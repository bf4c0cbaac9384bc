// What a provider's error status means for Tollway.
import type { OutgoingHttpHeaders } from "node:http";
import type { Retry } from "./relay.ts";

/** Google and xAI answer a bad key with 400, and AWS with 403. */
const BAD_KEY =
  /API_KEY_INVALID|API key (not valid|expired)|Incorrect API key|Invalid API Key|API Key is valid|security token included|signature we calculated|Signature expired/i;

export const refusesOurKey = (status: number, text: string): boolean =>
  status === 401 || ((status === 400 || status === 403) && BAD_KEY.test(text));

function retryAfterMs(headers: OutgoingHttpHeaders): number | undefined {
  const after = String(headers["retry-after"]);
  const waits = [Number(headers["retry-after-ms"]), Number(after) * 1000, Date.parse(after) - Date.now()];
  const wait = waits.find((ms) => !Number.isNaN(ms));
  return wait === undefined ? undefined : Math.max(0, wait);
}

/** Undefined if the request is at fault, so that no other provider would do better. */
export function retryFor(status: number, headers: OutgoingHttpHeaders): Retry | undefined {
  const isPassing = status === 408 || status === 429 || (status >= 500 && status !== 501);
  // 402 is the operator's account running dry.
  if (!isPassing && status !== 402) return undefined;
  return {
    status,
    mayPass: isPassing && headers["x-should-retry"] !== "false",
    afterMs: retryAfterMs(headers),
  };
}
