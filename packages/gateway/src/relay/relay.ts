import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import type { TollwayError } from "@tollway/base";
import type { Dialect, ReplyMeter } from "../dialects/dialect.ts";
import type { Provider } from "../providers.ts";
import type { Ending } from "./ending.ts";

/** For a whole reply, and for one event of a stream. 2,048 embeddings of 3,072 numbers are about 130 MB. */
export const MAX_REPLY_BYTES = 256 * 2 ** 20;

export interface RelayContext {
  response: ServerResponse;
  /** What goes on the reply, whatever it turns out to be. */
  headers: OutgoingHttpHeaders;
  meter: ReplyMeter;
  provider: Provider;
  dialect: Dialect;
}

export interface Conclusion {
  ending: Ending;
  /** Why the client gets an error of Tollway's, if it does. */
  failure?: TollwayError | undefined;
  /** Sends what was held back. Called once the entry is durable; `charge` is missing if that took too long. */
  send(charge: string | undefined): void;
}

/** Carries a provider's reply to the client. */
export interface Relay {
  /** `full` asks for a pause until the client has caught up. After `done`, nothing more is needed. */
  push(chunk: Buffer): "more" | "full" | "done";
  /** `failure` says why the reply stopped short, if it did. */
  conclude(failure: TollwayError | undefined): Conclusion;
}

export function sendWhole(
  context: RelayContext,
  status: number,
  body: Buffer | string,
  charge: string | undefined,
) {
  const { response, headers } = context;
  if (charge !== undefined) headers["x-tollway-charge"] = charge;
  headers["content-length"] = Buffer.byteLength(body);
  response.writeHead(status, headers).end(body);
}

/** For a call of which the client has been sent nothing yet. */
export function concludeWithError(context: RelayContext, ending: Ending, failure: TollwayError): Conclusion {
  Object.assign(context.headers, failure.headers(), { "content-type": "application/json" });
  const body = context.dialect.errorBody(failure);
  return { ending, failure, send: (charge) => sendWhole(context, failure.status, body, charge) };
}
