import { subscribe, unsubscribe } from "node:diagnostics_channel";

const REQUESTS = "http.server.request.start";
/** Fewer than V8 needs for its guess. */
const REQUESTS_BEFORE = 50;

/**
 * A batch of calls outlives a collection together, so V8 takes their objects for long-lived ones and
 * allocates later calls' in the old generation. Without that guess, a tenth as much is promoted.
 * The flag waits for traffic, because once any is set V8 refuses saved bytecode, ours and Node's own.
 */
export function tuneV8UnderLoad(): void {
  let requests = 0;
  subscribe(REQUESTS, function count() {
    if (++requests < REQUESTS_BEFORE) return;
    process.getBuiltinModule("node:v8").setFlagsFromString("--no-allocation-site-pretenuring");
    // Not while the channel is going through its subscribers.
    queueMicrotask(() => unsubscribe(REQUESTS, count));
  });
}
