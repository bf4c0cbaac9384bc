// One held call, from the request upstream to the entry. Every way that it can end leads to `#conclude`, once.
import type { IncomingHttpHeaders } from "node:http";
import { formatAmount, type Log, messageOf, TollwayError } from "@tollway/base";
import { type Hold, NO_USAGE } from "@tollway/ledger";
import type { Dispatcher } from "undici";
import type { InputSize } from "../dialects/dialect.ts";
import { type Ending, NOTHING_USED, outcomeOf } from "./ending.ts";
import { concludeWithError, type Conclusion, type Relay, type RelayContext } from "./relay.ts";
import { StreamRelay } from "./stream-relay.ts";
import { WholeRelay } from "./whole-relay.ts";

/** The provider's other headers tell of the operator's account, such as its name and its rate limits. */
const RELAYED_HEADERS = ["content-type", "retry-after", "retry-after-ms", "x-should-retry", "x-request-id"];
const TIMEOUT_CODES = new Set(["UND_ERR_HEADERS_TIMEOUT", "UND_ERR_BODY_TIMEOUT", "UND_ERR_CONNECT_TIMEOUT"]);

/** How long a provider gets to close a stream that it has ended, so that the connection can be used again. */
const LINGER_MS = 1000;

export interface ExchangeOptions extends RelayContext {
  hold: Hold;
  input: InputSize;
  stream: boolean;
  /** Whether to read on to the provider's usage when the client has left. */
  drains: boolean;
  log: Log;
}

export class Exchange implements Dispatcher.DispatchHandler {
  readonly #options: ExchangeOptions;
  #upstream: Dispatcher.DispatchController | undefined;
  #relay: Relay | undefined;
  #timer: NodeJS.Timeout | undefined;
  #clientLeft = false;
  #isConcluded = false;

  constructor(options: ExchangeOptions) {
    this.#options = options;
    options.hold.onAbort = (reason) => this.#fail(reason);
    options.response.on("close", () => this.#onClientClose());
  }

  onRequestStart(upstream: Dispatcher.DispatchController): void {
    this.#upstream = upstream;
    if (this.#isConcluded) this.#cutUpstream();
  }

  onResponseStart(_upstream: unknown, status: number, headers: IncomingHttpHeaders): void {
    if (status < 200 || this.#isConcluded) return;
    const options = this.#options;
    for (const header of RELAYED_HEADERS) if (headers[header]) options.headers[header] = headers[header];
    const type = String(headers["content-type"]);
    const isStream =
      status < 300 && (type.includes("event-stream") || (options.stream && !type.includes("/json")));
    this.#relay = isStream ? new StreamRelay(options) : new WholeRelay(options, status);
  }

  onResponseData(upstream: Dispatcher.DispatchController, chunk: Buffer): void {
    if (this.#isConcluded) return;
    const state = this.#relay?.push(chunk);
    if (state === "full") this.#waitForClient(upstream);
    if (state !== "done") return;
    this.#finish();
    this.#timer = setTimeout(() => this.#cutUpstream(), LINGER_MS).unref();
  }

  onResponseEnd(): void {
    this.#upstream = undefined;
    clearTimeout(this.#timer);
    this.#finish();
  }

  onResponseError(_upstream: unknown, error: Error & { code?: string }): void {
    if (this.#isConcluded) return;
    const { name, config } = this.#options.provider;
    // The code, and not the message, since that names the operator's hosts.
    const what = `${this.#upstream ? "failed" : "cannot be reached"} (${error.code ?? messageOf(error)})`;
    this.#fail(
      TIMEOUT_CODES.has(error.code ?? "") && this.#upstream
        ? new TollwayError(
            "upstream_timeout",
            `The provider "${name}" sent nothing for ${config.timeout / 1000} s.`,
          )
        : new TollwayError("upstream_failed", `The provider "${name}" ${what}.`, { cause: error }),
    );
  }

  #waitForClient(upstream: Dispatcher.DispatchController): void {
    const { response, provider } = this.#options;
    upstream.pause();
    // A client that stops reading would otherwise keep its hold for ever.
    this.#timer = setTimeout(() => response.destroy(), provider.config.timeout);
    response.once("drain", () => this.#resume());
  }

  #resume(): void {
    if (this.#isConcluded) return;
    clearTimeout(this.#timer);
    this.#upstream?.resume();
  }

  #onClientClose(): void {
    if (this.#isConcluded) return;
    this.#clientLeft = true;
    if (this.#options.drains || this.#relay instanceof WholeRelay) return this.#resume();
    this.#conclude({ ending: "aborted", send: () => {} });
    this.#cutUpstream();
  }

  #finish(): void {
    if (this.#relay && !this.#isConcluded) this.#conclude(this.#relay.conclude(undefined));
  }

  #fail(failure: TollwayError): void {
    if (this.#isConcluded) return;
    const ending = failure.code === "unavailable" && this.#upstream ? "interrupted" : "refused";
    this.#conclude(this.#relay?.conclude(failure) ?? concludeWithError(this.#options, ending, failure));
    this.#cutUpstream();
  }

  #cutUpstream(): void {
    this.#upstream?.abort(new Error("The call has ended"));
  }

  #conclude(conclusion: Conclusion): void {
    this.#isConcluded = true;
    clearTimeout(this.#timer);
    const { hold, provider, response, log } = this.#options;
    if (conclusion.failure) {
      const { code, message, cause } = conclusion.failure;
      log.warn({ call: hold.id, code, cause: cause && provider.redact(messageOf(cause)) }, message);
    }
    this.#outcome(conclusion.ending)
      .then((outcome) => hold.settle(outcome))
      .then((entry) => conclusion.send(entry && formatAmount(entry.chargeNanos)))
      .catch((error: unknown) => {
        log.error({ call: hold.id, err: error }, "A reply could not be sent");
        response.destroy();
      });
  }

  #outcome(ending: Ending) {
    const { meter, input, hold, log } = this.#options;
    // With no connection yet, the provider has seen nothing.
    if (ending === "aborted" && !this.#upstream)
      return Promise.resolve({ ...NOTHING_USED, status: "cancelled" } as const);
    return outcomeOf(ending, this.#clientLeft, meter, input).catch((error: unknown) => {
      log.error({ call: hold.id, err: error }, "A call's tokens could not be counted");
      return { status: "error", usage: { ...NO_USAGE, input: input.likely }, estimated: true } as const;
    });
  }
}
