// A provider's other routes, such as speech or reranking, streamed both ways at a flat cost a call.
import { Agent as HttpAgent, type ClientRequest, type IncomingMessage, type ServerResponse } from "node:http";
import { Agent as HttpsAgent } from "node:https";
import { Transform } from "node:stream";
import { text as readText } from "node:stream/consumers";
import { type Caller, readTags } from "@tollway/accounts";
import { formatAmount, quote, TollwayError } from "@tollway/base";
import { type Hold, NO_TOKENS, NO_USAGE, ONE_CALL } from "@tollway/ledger";
import { createProxyServer } from "http-proxy-3";
import { HttpsProxyAgent } from "https-proxy-agent";
import type { Road } from "./call.ts";
import { tariffOf } from "./prices/pricing.ts";
import type { Provider } from "./providers/provider.ts";
import { refusesOurKey } from "./relay/provider-errors.ts";
import { providerFailed } from "./relay/relay.ts";

const ROUTE = /^\/providers\/([^/?]+)(\/[^?]*)(?:\?(.*))?$/;
const REQUEST_HEADERS = ["content-type", "content-length", "transfer-encoding", "accept"];
const REPLY_HEADERS = [
  "content-type",
  "content-disposition",
  "content-encoding",
  "retry-after",
  "x-request-id",
];

const pick = (headers: IncomingMessage["headers"], names: string[]) =>
  Object.fromEntries(names.flatMap((name) => (headers[name] === undefined ? [] : [[name, headers[name]]])));

function agentFor({ baseUrl, config, authorities: ca }: Provider): HttpAgent {
  if (config.proxy) return new HttpsProxyAgent(config.proxy, { ca });
  return baseUrl.protocol === "https:" ? new HttpsAgent({ ca }) : new HttpAgent();
}

/** The route's path starts where the provider's base URL would have its version. */
function targetOf({ baseUrl }: Provider, path: string, query: string): string {
  const root = baseUrl.pathname.replace(/\/v\d\w*$/, "");
  const search = [query, baseUrl.search.slice(1)].filter(Boolean).join("&");
  return `${baseUrl.origin}${path.startsWith(`${root}/`) ? "" : root}${path}${search && `?${search}`}`;
}

export class Passthrough {
  readonly #road: Road;
  readonly #agents = new Map<Provider, HttpAgent>();

  constructor(road: Road) {
    this.#road = road;
  }

  async serve(caller: Caller, incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const { providers, ledger, maxRequestBytes } = this.#road;
    const [, providerName = "", path = "", query = ""] = ROUTE.exec(incoming.url ?? "") ?? [];
    const provider = [...providers.values()].find(({ name }) => encodeURIComponent(name) === providerName);
    const route = provider?.config.passthrough?.[`${incoming.method} ${path}`];
    if (!provider || !route) {
      throw new TollwayError(
        "not_found",
        `No provider lists ${incoming.method} ${quote(path)} under its passthrough.`,
      );
    }
    const name = provider.name + path;
    if (!caller.mayUseModel(name))
      throw new TollwayError("not_allowed", `${quote(name)} is not among this plan's or key's models.`);
    if (Number(incoming.headers["content-length"]) > maxRequestBytes) throw this.#tooLarge();

    const [price] = tariffOf([{ above: -1, table: { call: route.cost } }], caller, name);
    const call = {
      kind: "model",
      name,
      provider: provider.name,
      model: null,
      tags: readTags(incoming.headers),
      price: price!,
    } as const;
    const hold = await ledger.admit(caller, call, NO_TOKENS, () => response.destroyed);
    response.setHeader("x-tollway-call-id", hold.id);

    let isAccepted = false;
    let lastBytes: Buffer | string | undefined;
    let failure: unknown;
    try {
      const reply = await this.#send(provider, targetOf(provider, path, query), incoming, response, hold);
      isAccepted = (reply.statusCode ?? 0) < 300;
      lastBytes = await (isAccepted
        ? relayAllButLast(reply, response)
        : readError(provider, reply, response));
    } catch (error) {
      failure =
        error instanceof TollwayError
          ? error
          : providerFailed(provider, `failed (${String((error as NodeJS.ErrnoException).code)})`);
    }

    // Once the provider has accepted the call it bills for it, whether or not the client stays.
    const status = response.destroyed ? "cancelled" : isAccepted && !failure ? "ok" : "error";
    const isCharged =
      status === "ok" ||
      (status === "cancelled" && (isAccepted || (incoming.complete && failure !== undefined)));
    const entry = await hold.settle({ status, usage: isCharged ? ONE_CALL : NO_USAGE, estimated: false });
    if (entry && !response.headersSent)
      response.setHeader("x-tollway-charge", formatAmount(entry.chargeNanos));
    if (failure) throw failure;
    response.end(lastBytes);
  }

  #tooLarge(): TollwayError {
    return new TollwayError(
      "request_too_large",
      `The request's body is over the limit of ${this.#road.maxRequestBytes} bytes.`,
    );
  }

  #send(provider: Provider, target: string, incoming: IncomingMessage, response: ServerResponse, hold: Hold) {
    const agent = this.#agents.get(provider) ?? agentFor(provider);
    this.#agents.set(provider, agent);
    const { "content-type": _json, ...operatorHeaders } = provider.headersFor(
      provider.type.dialects[0] ?? "chat",
    );
    // The proxy forwards whatever headers the request has.
    incoming.headers = { ...pick(incoming.headers, REQUEST_HEADERS), ...operatorHeaders };

    return new Promise<IncomingMessage>((resolve, reject) => {
      let upstream: ClientRequest | undefined;
      let reply: IncomingMessage | undefined;
      const abort = (reason: Error) => {
        reject(reason);
        reply?.destroy(reason);
        upstream?.destroy();
      };
      const { firstByte, idle } = provider.config.timeouts;
      const onSilence = () =>
        abort(new TollwayError("upstream_timeout", `The provider "${provider.name}" fell silent.`));
      const firstByteTimer = setTimeout(onSilence, firstByte);
      hold.onAbort = abort;
      response.on("close", () => {
        clearTimeout(firstByteTimer);
        if (!response.writableFinished) abort(new Error("The client left"));
      });

      let bytesLeft = this.#road.maxRequestBytes;
      const limited = new Transform({
        transform: (chunk: Buffer, _encoding, done) => {
          if ((bytesLeft -= chunk.length) < 0) abort(this.#tooLarge());
          done(null, bytesLeft < 0 ? undefined : chunk);
        },
      });

      const options = {
        target,
        agent,
        ca: provider.authorities?.join("\n"),
        changeOrigin: true,
        ignorePath: true,
      };
      const proxy = createProxyServer({ ...options, selfHandleResponse: true });
      proxy.on("proxyReq", (request) => (upstream = request));
      proxy.on("proxyRes", (received) => {
        clearTimeout(firstByteTimer);
        resolve((reply = received.setTimeout(idle, onSilence)));
      });
      proxy.web(incoming, response, { buffer: incoming.pipe(limited) }, reject);
    });
  }
}

/** The reply goes without a length, so the client cannot have it whole until it is ended, after the entry. */
async function relayAllButLast(
  reply: IncomingMessage,
  response: ServerResponse,
): Promise<Buffer | undefined> {
  response.statusCode = reply.statusCode ?? 200;
  response.setHeaders(new Map(Object.entries(pick(reply.headers, REPLY_HEADERS))));
  let bytesToCome = Number(reply.headers["content-length"] ?? Infinity);
  let last: Buffer | undefined;
  for await (const chunk of reply as AsyncIterable<Buffer>) {
    if ((bytesToCome -= chunk.length) <= 0) last = chunk;
    else await new Promise((resolve) => response.write(chunk, resolve));
  }
  return last;
}

async function readError(
  provider: Provider,
  reply: IncomingMessage,
  response: ServerResponse,
): Promise<string> {
  const status = reply.statusCode ?? 502;
  const text = await readText(reply);
  if (status < 400 || refusesOurKey(status, text)) {
    throw providerFailed(provider, `answered ${status}. The operator needs to check its url and key`);
  }
  response.statusCode = status;
  response.setHeaders(new Map(Object.entries(pick(reply.headers, ["content-type", "retry-after"]))));
  return provider.redact(text);
}
