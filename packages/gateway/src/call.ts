// The road that every model call takes: hold, forward, settle, and again for a fallback.
import type { OutgoingHttpHeaders, ServerResponse } from "node:http";
import { formatAmount, type Log, messageOf, TollwayError } from "@tollway/base";
import { allInput, type Entry, type Hold, type Ledger } from "@tollway/ledger";
import type { ReplyMeter } from "./dialects/dialect.ts";
import { type Ask, type Leg, planLeg } from "./leg.ts";
import type { Models } from "./models.ts";
import type { Provider } from "./providers/provider.ts";
import { conversationOf } from "./providers/replicas.ts";
import { outcomeOf } from "./relay/ending.ts";
import { Exchange } from "./relay/exchange.ts";
import type { Conclusion } from "./relay/relay.ts";
import type { Background } from "./stored/background.ts";
import { type StoredObjects, toAttachment } from "./stored/objects.ts";

const FIRST_BACKOFF_MS = 250;
/** A provider that asks for a longer wait is not retried: the client is told, or a fallback serves. */
const LONGEST_RETRY_WAIT_MS = 10_000;

export interface Road {
  ledger: Ledger;
  providers: Map<string, Provider>;
  models: Models;
  objects: StoredObjects;
  background: Background;
  log: Log;
  maxRequestBytes: number;
}

interface Attempt extends Conclusion {
  provider: Provider;
  meter: ReplyMeter;
}

export class ModelCall {
  readonly #road: Road;
  readonly #ask: Ask;
  readonly #response: ServerResponse;
  #exchange: Exchange | undefined;
  #endPause: (() => void) | undefined;
  /** Once the client has left or Tollway is stopping, nothing more is tried. */
  #isCalledOff = false;
  #clientLeft = false;

  constructor(road: Road, ask: Ask, response: ServerResponse) {
    this.#road = road;
    this.#ask = ask;
    this.#response = response;
  }

  /** Rejects, having sent nothing, if the call is refused. */
  async run(): Promise<void> {
    const { models, objects } = this.#road;
    const model = models.find(this.#ask.caller, this.#ask.request.model);
    const fallbacks = [...model.fallbacks];
    this.#response.on("close", () => {
      this.#clientLeft = true;
      this.#callOff();
      this.#exchange?.onClientClose();
    });

    for (let leg = await planLeg(this.#ask, model, objects); ;) {
      const hold = await this.#hold(leg);
      const attempt = await this.#forward(leg, hold).catch((error: unknown) => {
        hold.release();
        throw error;
      });
      const entry = await this.#settle(leg, hold, attempt);
      const next = attempt.retry && !this.#isCalledOff ? await this.#nextLeg(fallbacks) : undefined;
      if (!next) return attempt.send(entry && formatAmount(entry.chargeNanos));
      leg = next;
    }
  }

  async #hold({ model, providers, pricing, demand }: Leg): Promise<Hold> {
    const { caller, tags } = this.#ask;
    const provider = (providers[0] as Provider).name;
    const call = {
      kind: "model",
      name: model.name,
      provider,
      model: model.upstreamName,
      tags,
      price: pricing.base,
    } as const;
    const hold = await this.#road.ledger.admit(caller, call, demand, () => this.#response.destroyed);
    hold.onAbort = (reason) => {
      this.#callOff();
      this.#exchange?.fail(reason);
    };
    return hold;
  }

  /** Tries the model's replicas under one hold, until one answers or the retries run out. */
  async #forward(leg: Leg, hold: Hold): Promise<Attempt> {
    const { model, request } = leg;
    const conversation = () =>
      conversationOf(this.#ask.caller.tenant, request.turns, request.conversationKey);
    let untried = leg.providers;
    for (let retries = 0; ; retries++) {
      const provider = model.replicas.pick(untried, conversation);
      const attempt = await this.#attempt(leg, hold, provider);
      const { retry } = attempt;
      if (retry) model.replicas.reportFailure(provider, retry.afterMs);
      else if (attempt.ending === "finished") model.replicas.reportSuccess(provider);
      if (!retry || retries >= model.retries || this.#isCalledOff) return attempt;

      untried = untried.filter((each) => each !== provider);
      if (untried.length > 0) continue;
      const waitMs = retry.afterMs ?? FIRST_BACKOFF_MS * 2 ** retries * (1 - Math.random() / 2);
      if (!retry.mayPass || waitMs > LONGEST_RETRY_WAIT_MS) return attempt;
      await this.#pause(waitMs);
      if (this.#isCalledOff) return attempt;
      untried = [provider];
    }
  }

  async #attempt(leg: Leg, hold: Hold, provider: Provider): Promise<Attempt> {
    const { request, target, demand, model } = leg;
    const headers: OutgoingHttpHeaders = { "x-tollway-call-id": hold.id };
    if (hold.outputCap < (request.output?.cap ?? demand.outputCap))
      headers["x-tollway-max-output"] = hold.outputCap;
    if (model.name !== this.#ask.request.model) headers["x-tollway-fallback"] = encodeURI(model.name);
    if (provider.config.type === "test") headers["x-tollway-test-provider"] = "true";

    const meter = request.newMeter(target);
    const exchange = new Exchange({
      response: this.#response,
      headers,
      meter,
      provider,
      leg,
      client: this.#ask.dialect,
    });
    provider.send(leg.dialect.name, request.forProvider(target, hold.outputCap), exchange);
    this.#exchange = exchange;
    provider.callsInFlight++;
    const conclusion = await exchange.conclusion;
    provider.callsInFlight--;

    const { failure, retry } = conclusion;
    if (failure ?? retry) {
      const cause = failure?.cause && provider.redact(messageOf(failure.cause));
      const about = {
        call: hold.id,
        provider: provider.name,
        code: failure?.code,
        status: retry?.status,
        cause,
      };
      this.#road.log.warn(about, failure?.message ?? "A provider refused a call");
    }
    return { ...conclusion, provider, meter };
  }

  /** Resolves with nothing if there is no entry yet: the database is away, or the call goes on in the background. */
  async #settle(leg: Leg, hold: Hold, { ending, provider, meter }: Attempt): Promise<Entry | undefined> {
    const { input, pricing, demand } = leg;
    const outcome = await outcomeOf(ending, this.#clientLeft, meter, input);
    // What a later call will be held for, so where the counts are a guess, their bounds stand in.
    const size = outcome.estimated
      ? { input: input.bound, output: hold.outputCap * demand.choices }
      : { input: allInput(outcome.usage), output: outcome.usage.output };
    const owner = { tenant: this.#ask.caller.tenant, provider: provider.name, call: hold.id };
    const attachment = meter.stored && toAttachment(meter.stored, owner, size);
    if (
      meter.unfinishedId &&
      (await this.#road.background.park(hold, leg, provider, meter.unfinishedId, attachment))
    ) {
      return undefined;
    }
    return hold.settle({
      ...outcome,
      provider: provider.name,
      itemize: (usage) =>
        pricing.itemize(
          usage,
          outcome.estimated ? undefined : meter,
          ending === "finished" && meter.failure === undefined,
        ),
      attachment,
    });
  }

  /** The first of the fallbacks that this caller may use, and that can take this request. */
  async #nextLeg(fallbacks: string[]): Promise<Leg | undefined> {
    const { models, objects, log } = this.#road;
    for (let name = fallbacks.shift(); name !== undefined; name = fallbacks.shift()) {
      try {
        return await planLeg(this.#ask, models.find(this.#ask.caller, name), objects);
      } catch (error) {
        if (!(error instanceof TollwayError)) throw error;
        log.info({ fallback: name, code: error.code }, "A fallback was passed over");
      }
    }
    return undefined;
  }

  #pause(ms: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, ms);
      this.#endPause = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }

  #callOff(): void {
    this.#isCalledOff = true;
    this.#endPause?.();
  }
}
