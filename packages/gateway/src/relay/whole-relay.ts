import { TollwayError } from "@tollway/base";
import { parseObject } from "../json-body.ts";
import {
  concludeWithError,
  type Conclusion,
  MAX_REPLY_BYTES,
  type Relay,
  type RelayContext,
  sendWhole,
} from "./relay.ts";

/** An unstreamed reply, or a provider's error. It is read whole, since its charge goes in a header. */
export class WholeRelay implements Relay {
  readonly #context: RelayContext;
  readonly #status: number;
  readonly #chunks: Buffer[] = [];
  #length = 0;

  constructor(context: RelayContext, status: number) {
    this.#context = context;
    this.#status = status;
  }

  push(chunk: Buffer): "more" {
    this.#length += chunk.length;
    if (this.#length > MAX_REPLY_BYTES) throw new Error(`its reply is over ${MAX_REPLY_BYTES} bytes`);
    this.#chunks.push(chunk);
    return "more";
  }

  conclude(failure: TollwayError | undefined): Conclusion {
    const context = this.#context;
    const { meter, provider } = context;
    const status = this.#status;
    if (failure)
      return concludeWithError(context, failure.code === "unavailable" ? "interrupted" : "refused", failure);
    // Relayed as it is, a 401 would tell the client that its own key is bad.
    if (status === 401) return this.#fail("refused Tollway's key. The operator needs to check its apiKey");
    if (status >= 300 && status < 400)
      return this.#fail("answered with a redirect. The operator needs to check its url");

    const body = this.#chunks.length === 1 ? (this.#chunks[0] as Buffer) : Buffer.concat(this.#chunks);
    if (status < 300) {
      const reply = parseObject(body.toString().trimStart());
      if (!reply) return this.#fail("answered with something other than a JSON object");
      meter.seeReply(reply);
    }
    const relayed = status >= 400 || meter.hasFailed ? provider.redact(body.toString()) : body;
    return {
      ending: status >= 400 ? "refused" : "finished",
      send: (charge) => sendWhole(context, status, relayed, charge),
    };
  }

  #fail(what: string): Conclusion {
    const failure = new TollwayError(
      "upstream_failed",
      `The provider "${this.#context.provider.name}" ${what}.`,
    );
    return concludeWithError(this.#context, "refused", failure);
  }
}
