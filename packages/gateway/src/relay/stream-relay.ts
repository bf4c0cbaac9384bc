import { TollwayError } from "@tollway/base";
import { parseObject } from "../json-body.ts";
import { dataOf, EventSplitter } from "./event-splitter.ts";
import { type Conclusion, MAX_REPLY_BYTES, type Relay, type RelayContext } from "./relay.ts";

/** Passes each event on as it arrives, apart from the last, which waits for the entry. */
export class StreamRelay implements Relay {
  readonly #context: RelayContext;
  readonly #splitter = new EventSplitter();
  #lastEvent: string | undefined;

  constructor(context: RelayContext) {
    this.#context = context;
    const { response, headers } = context;
    // The second header keeps an nginx in front from gathering the stream.
    Object.assign(headers, { "cache-control": "no-cache", "x-accel-buffering": "no" });
    // Corked, so that events which came with the provider's headers leave in the same packet as ours.
    response.cork();
    response.writeHead(200, headers).flushHeaders();
    process.nextTick(() => response.uncork());
  }

  push(chunk: Buffer): "more" | "full" | "done" {
    const events = this.#splitter.push(chunk);
    if (this.#splitter.pendingLength > MAX_REPLY_BYTES)
      throw new Error(`an event is over ${MAX_REPLY_BYTES} bytes`);
    const hasRoom = this.#pass(events);
    if (this.#lastEvent !== undefined) return "done";
    return hasRoom ? "more" : "full";
  }

  conclude(cause: TollwayError | undefined): Conclusion {
    const { response, meter, provider, dialect } = this.#context;
    if (!cause && this.#lastEvent === undefined) this.#passRest();

    // A connection that drops after the output and its usage has lost nothing.
    if (meter.isComplete && (!cause || meter.usageIsFinal)) {
      return { ending: "finished", send: () => response.end(this.#lastEvent) };
    }
    if (meter.hasFailed) return { ending: "broke", send: () => response.end() };
    // Ending quietly would pass half a reply off as a whole one.
    const failure =
      cause ?? new TollwayError("upstream_failed", `The provider "${provider.name}" stopped in mid-reply.`);
    return { ending: "broke", failure, send: () => response.end(`data: ${dialect.errorBody(failure)}\n\n`) };
  }

  /** False if the client is behind. */
  #pass(events: string[]): boolean {
    const { response, meter, provider } = this.#context;
    let text = "";
    for (const event of events) {
      const data = dataOf(event);
      const verdict = data ? meter.seeEvent(data) : "pass";
      if (verdict === "pass") text += meter.hasFailed ? provider.redact(event) : event;
      if (verdict !== "last") continue;
      this.#lastEvent = event;
      break;
    }
    return !text || response.destroyed || response.write(text);
  }

  #passRest(): void {
    const rest = this.#splitter.rest().trimEnd();
    const data = dataOf(rest);
    // Half an event would only garble the error that follows it.
    if (data === "[DONE]" || parseObject(data)) this.#pass([`${rest}\n\n`]);
  }
}
