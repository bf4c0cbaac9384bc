// Sends spans to one collector. The SDK's own exporters take hosts, headers and certificates from OTEL_*
// variables, so only its batching and its encoding are used.
import { setTimeout as sleep } from "node:timers/promises";
import { type Attributes, type SpanContext, type SpanKind, SpanStatusCode } from "@opentelemetry/api";
import { ExportResultCode, millisToHrTime } from "@opentelemetry/core";
import { JsonTraceSerializer, ProtobufTraceSerializer } from "@opentelemetry/otlp-transformer";
import { type Resource, resourceFromAttributes } from "@opentelemetry/resources";
import { BatchSpanProcessor, type ReadableSpan } from "@opentelemetry/sdk-trace";
import type { Log } from "@tollway/base";
import { Agent, request } from "undici";
import { version } from "../version.ts";
import type { TracingConfig } from "./config.ts";

const MAX_WAITING_SPANS = 8192;
const BATCH_EVERY_MS = 1000;
const TIMEOUT_MS = 5000;
const RETRY_AFTER_MS = [1000, 4000];
const PASSING_STATUSES = [429, 502, 503, 504];
const CLOSE_WAIT_MS = 2000;
const WARN_EVERY_MS = 60_000;

const SCOPE = { name: "tollway", version };
const FORMATS = {
  protobuf: { type: "application/x-protobuf", serializer: ProtobufTraceSerializer },
  json: { type: "application/json", serializer: JsonTraceSerializer },
};

export interface SpanRecord {
  name: string;
  kind: SpanKind;
  context: SpanContext;
  parent: SpanContext | undefined;
  link?: SpanContext | undefined;
  attributes: Attributes;
  startedAtMs: number;
  durationMs?: number;
  /** A code, and never a message. */
  errorType?: string | undefined;
}

function toReadable(record: SpanRecord, resource: Resource): ReadableSpan {
  const { name, kind, context, parent, link, startedAtMs, durationMs = 0, errorType } = record;
  const attributes = Object.entries({ ...record.attributes, "error.type": errorType });
  return {
    name,
    kind,
    spanContext: () => context,
    ...(parent && { parentSpanContext: parent }),
    startTime: millisToHrTime(startedAtMs),
    endTime: millisToHrTime(startedAtMs + durationMs),
    duration: millisToHrTime(durationMs),
    status: { code: errorType ? SpanStatusCode.ERROR : SpanStatusCode.UNSET },
    attributes: Object.fromEntries(attributes.filter(([, value]) => value !== undefined)),
    links: link ? [{ context: link }] : [],
    events: [],
    ended: true,
    resource,
    instrumentationScope: SCOPE,
    droppedAttributesCount: 0,
    droppedEventsCount: 0,
    droppedLinksCount: 0,
  };
}

export class Collector {
  readonly config: TracingConfig;
  readonly #log: Log;
  readonly #resource: Resource;
  readonly #dispatcher = new Agent();
  readonly #sending = new Set<Promise<void>>();
  readonly #closing = new AbortController();
  readonly #batches = new BatchSpanProcessor({
    maxQueueSize: MAX_WAITING_SPANS,
    scheduledDelayMillis: BATCH_EVERY_MS,
    exporter: {
      export: (spans, done) => {
        const sending = this.#send(spans).then(() => {
          this.#sending.delete(sending);
          this.#waiting -= spans.length;
          done({ code: ExportResultCode.SUCCESS });
        });
        this.#sending.add(sending);
      },
      shutdown: () => Promise.all(this.#sending).then(() => {}),
    },
  });
  #waiting = 0;
  #lost = 0;
  #quietUntil = 0;

  constructor(config: TracingConfig, instance: string, log: Log) {
    this.config = config;
    this.#log = log;
    this.#resource = resourceFromAttributes({
      "service.name": config.serviceName,
      "service.version": version,
      "service.instance.id": instance,
    });
  }

  add(record: SpanRecord): void {
    if (this.#waiting >= MAX_WAITING_SPANS) return this.#lose(1, "Too many are waiting");
    this.#waiting++;
    this.#batches.onEnd(toReadable(record, this.#resource));
  }

  /** Sends what is waiting, if the collector takes it soon. Never rejects. */
  async close(): Promise<void> {
    this.#closing.abort();
    const timer = setTimeout(() => void this.#dispatcher.destroy(), CLOSE_WAIT_MS);
    await this.#batches.shutdown().catch(() => {});
    clearTimeout(timer);
    await this.#dispatcher.destroy();
  }

  /** Never rejects. */
  async #send(spans: ReadableSpan[]): Promise<void> {
    const { signal } = this.#closing;
    for (let retries = 0; ; retries++) {
      const failure = await this.#post(spans);
      if (!failure) return;
      const waitMs = RETRY_AFTER_MS[retries];
      if (!failure.mayPass || !waitMs || signal.aborted) return this.#lose(spans.length, failure.cause);
      await sleep(waitMs, undefined, { signal }).catch(() => {});
    }
  }

  async #post(spans: ReadableSpan[]): Promise<{ cause: string; mayPass: boolean } | undefined> {
    const { url, headers, format } = this.config;
    const { type, serializer } = FORMATS[format];
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    try {
      const { statusCode, body } = await request(url, {
        method: "POST",
        headers: { "user-agent": "tollway", ...headers, "content-type": type },
        body: serializer.serializeRequest(spans) ?? null,
        dispatcher: this.#dispatcher,
        signal,
      });
      await body.dump();
      if (statusCode < 300) return undefined;
      return { cause: `HTTP ${statusCode}`, mayPass: PASSING_STATUSES.includes(statusCode) };
    } catch (error) {
      // Only the code, since a message can quote the URL or a header.
      const code = signal.aborted ? "timed out" : ((error as NodeJS.ErrnoException).code ?? "unknown cause");
      return { cause: `No reply (${code})`, mayPass: true };
    }
  }

  #lose(spans: number, cause: string): void {
    this.#lost += spans;
    if (performance.now() < this.#quietUntil) return;
    this.#log.warn({ spans: this.#lost, cause }, "Spans did not reach the collector");
    this.#lost = 0;
    this.#quietUntil = performance.now() + WARN_EVERY_MS;
  }
}
