// The road that every model call takes: permit, hold, forward. The exchange settles it.
import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from "node:http";
import { type Caller, readTags } from "@tollway/accounts";
import { type Log, quote, readBody, TollwayError } from "@tollway/base";
import { type Demand, type Ledger, type Rates } from "@tollway/ledger";
import { type GatewayConfig, MAX_OUTPUT_TOKENS } from "./config.ts";
import { chat } from "./dialects/chat.ts";
import type { Dialect, InputSize, ModelRequest } from "./dialects/dialect.ts";
import { embeddings } from "./dialects/embeddings.ts";
import { readCount } from "./dialects/fields.ts";
import { invalid, JsonBody } from "./json-body.ts";
import { type Model, toModel } from "./models.ts";
import { Provider } from "./providers.ts";
import { Exchange } from "./relay/exchange.ts";

/** Below this a reply is of no use, so the call is refused instead. */
const MIN_OUTPUT_TOKENS = 16;

export const dialectsByPath: ReadonlyMap<string, Dialect> = new Map(
  [chat, embeddings].map((dialect) => [`/v1${dialect.path}`, dialect]),
);

interface GatewayOptions {
  ledger: Ledger;
  log: Log;
  maxRequestBytes: number;
}

export class Gateway {
  readonly #options: GatewayOptions;
  readonly #providers = new Map<string, Provider>();
  readonly #models = new Map<string, Model>();
  readonly #startedAtSeconds = Math.floor(Date.now() / 1000);

  private constructor(options: GatewayOptions) {
    this.#options = options;
  }

  static async open(config: GatewayConfig, options: GatewayOptions): Promise<Gateway> {
    const gateway = new Gateway(options);
    for (const [name, provider] of Object.entries(config.providers)) {
      gateway.#providers.set(name, await Provider.open(name, provider));
    }
    for (const [name, model] of Object.entries(config.models)) {
      gateway.#models.set(name, toModel(name, model, gateway.#providers.get(model.provider) as Provider));
    }
    return gateway;
  }

  /** Rejects, having written nothing, if the call is refused. Otherwise the reply is on its way. */
  async call(
    dialect: Dialect,
    caller: Caller,
    incoming: IncomingMessage,
    response: ServerResponse,
  ): Promise<void> {
    const { ledger, log, maxRequestBytes } = this.#options;
    const tags = readTags(incoming.headers);
    const minOutput = readCount(
      incoming.headers["x-tollway-min-output"],
      "x-tollway-min-output",
      MAX_OUTPUT_TOKENS,
    );
    const request = dialect.read(new JsonBody(await readBody(incoming, maxRequestBytes)));

    const model = this.#find(caller, request.model);
    const costRates = permit(model, request);
    const { provider } = model;
    const input = request.input(model);
    const demand = demandOf(model, request, input, minOutput);

    const rates = costRates.withMarkup(caller.markupMillionths);
    const hold = await ledger.admit(
      caller,
      {
        kind: "model",
        name: model.name,
        provider: provider.name,
        model: model.upstreamName,
        tags,
        costRates,
        rates,
      },
      demand,
      () => response.destroyed,
    );

    const headers: OutgoingHttpHeaders = { "x-tollway-call-id": hold.id };
    if (hold.outputCap < (request.output?.cap ?? demand.outputCap))
      headers["x-tollway-max-output"] = hold.outputCap;
    if (provider.config.type === "test") headers["x-tollway-test-provider"] = "true";
    const { stream } = request;
    const drains = !stream || drainsStream(model, request);
    const meter = request.newMeter();
    const exchange = new Exchange({
      response,
      headers,
      meter,
      provider,
      dialect,
      hold,
      input,
      stream,
      drains,
      log,
    });
    provider.post(dialect.path, request.bodyFor(model, hold.outputCap), exchange);
  }

  /** The models that this caller may use, as OpenAI's clients list them. */
  listModels(caller: Caller) {
    return [...this.#models.keys()].filter(caller.mayUseModel).map((name) => this.showModel(caller, name));
  }

  showModel(caller: Caller, name: string) {
    const isTest = this.#find(caller, name).provider.config.type === "test";
    return {
      id: name,
      object: "model",
      created: this.#startedAtSeconds,
      owned_by: isTest ? "test provider" : "tollway",
    };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#providers.values()].map((provider) => provider.close()));
  }

  #find(caller: Caller, name: string): Model {
    const model = this.#models.get(name);
    const help = "GET /v1/models lists those that this key may use.";
    if (!model) throw new TollwayError("model_not_found", `There is no model ${quote(name)}. ${help}`);
    if (!caller.mayUseModel(name)) {
      throw new TollwayError("not_allowed", `The model ${quote(name)} is not in this plan or key. ${help}`);
    }
    return model;
  }
}

/** Returns the model's cost, if what the request asks of it can be priced. */
function permit(model: Model, { features, output }: ModelRequest): Rates {
  const refused = features.find(({ feature }) => !model.allow.includes(feature));
  if (refused) {
    throw new TollwayError(
      "not_allowed",
      `${refused.field.slice(0, 200)} is refused, since its cost or its owner cannot be known. ` +
        `The operator can pass it by adding ${refused.feature} to this model's allow.`,
    );
  }
  if (output && output.choices > 1 && model.provider.type.countsOneChoice) {
    throw invalid("n must be 1 for this model: its server reports the usage of one choice only.");
  }
  if (model.costRates && (model.pricesOutput || !output)) return model.costRates;
  const missing = model.costRates ? "cost.output" : "cost";
  throw new TollwayError(
    "model_unpriced",
    `The model ${quote(model.name)} has no price. The operator needs to set its ${missing}.`,
  );
}

function demandOf(
  model: Model,
  { output }: ModelRequest,
  input: InputSize,
  minOutput: number | undefined,
): Demand {
  const modelCap = model.maxOutputTokens ?? MAX_OUTPUT_TOKENS;
  const wanted = output?.cap ?? Math.max(model.defaultOutputTokens, minOutput ?? 0);
  if (output && minOutput !== undefined && Math.min(wanted, minOutput) > modelCap) {
    throw invalid(`x-tollway-min-output is more than this model's maximum of ${modelCap} tokens.`);
  }
  return {
    inputTokens: input.bound,
    countInput: async () => (await input.count()).atMost,
    likelyInputTokens: input.likely,
    outputCap: output ? Math.min(wanted, modelCap) : 0,
    namesCap: output?.cap !== undefined,
    minOutput: minOutput ?? MIN_OUTPUT_TOKENS,
    choices: output?.choices ?? 1,
  };
}

/** Output that the client never sees cannot be estimated, so by default such a stream is read to its usage. */
function drainsStream({ provider, upstreamName }: Model, request: ModelRequest): boolean {
  const { config, type } = provider;
  if (config.onDisconnect) return config.onDisconnect === "drain";
  return type.hidesOutput !== undefined && (request.reasons || type.hidesOutput.test(upstreamName));
}
