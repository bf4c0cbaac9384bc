// What the gateway tells a tracer. There is none unless the config asks for traces.
import type { IncomingMessage, ServerResponse } from "node:http";
import type { Caller } from "@tollway/accounts";
import type { Entry, Hold } from "@tollway/ledger";
import type { ReplyMeter } from "./dialects/dialect.ts";
import type { Leg } from "./leg.ts";
import type { Provider } from "./providers/provider.ts";
import type { Conclusion } from "./relay/relay.ts";

export interface CallTrace {
  /** These two return the `traceparent` to send, if this provider is to get one. */
  attempt(leg: Leg, hold: Hold, provider: Provider): string | undefined;
  passThrough(provider: Provider): string | undefined;
  concluded(conclusion: Conclusion, meter: ReplyMeter, firstEventMs: number | undefined): void;
  settled(entry: Entry | undefined): void;
}

/** Calls `serve` once, and ends as it does. */
export type TraceCall = (
  request: { caller: Caller; path: string; incoming: IncomingMessage; response: ServerResponse },
  serve: (trace: CallTrace) => Promise<void>,
) => Promise<void>;
