import type { Dispatcher } from "undici";
import { Exchange } from "../relay/exchange.ts";
import type { RelayContext } from "../relay/relay.ts";

/** Says, once, when a stream has named a response that goes on with or without it. */
export class BackgroundExchange extends Exchange {
  readonly #meter: RelayContext["meter"];
  #onNamed: (() => void) | undefined;

  constructor(context: RelayContext, onNamed: () => void) {
    super(context);
    this.#meter = context.meter;
    this.#onNamed = onNamed;
  }

  override onResponseData(upstream: Dispatcher.DispatchController, chunk: Buffer): void {
    super.onResponseData(upstream, chunk);
    if (!this.#meter.unfinishedId) return;
    this.#onNamed?.();
    this.#onNamed = undefined;
  }
}
