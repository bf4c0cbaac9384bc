// Starts spans, and hands those that have ended to the collector of the config in force.
import { randomUUID } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Attributes, SpanContext, SpanKind } from "@opentelemetry/api";
import type { Log } from "@tollway/base";
import { Collector, type SpanRecord } from "./collector.ts";
import type { TracingConfig } from "./config.ts";
import { contextUnder, isSampled, traceparentOf } from "./context.ts";
import { Sampler } from "./sampler.ts";

/** Never give it a prompt, an argument, a result or an error's text. */
export class Span {
  readonly record: SpanRecord;
  readonly #recorder: Recorder;
  readonly #startedAt = performance.now();

  constructor(recorder: Recorder, record: SpanRecord) {
    this.#recorder = recorder;
    this.record = record;
  }

  get traceparent(): string {
    return traceparentOf(this.record.context);
  }

  set(attributes: Attributes): void {
    Object.assign(this.record.attributes, attributes);
  }

  /** For a span whose work is over before all is known about it. */
  stopClock(): void {
    this.record.durationMs ??= performance.now() - this.#startedAt;
  }

  end(errorType?: string): void {
    this.stopClock();
    this.record.errorType = errorType;
    this.#recorder.add(this.record);
  }
}

interface Source {
  tenant: string;
  parent: SpanContext | undefined;
  /** The parent is a span of Tollway's, so whether to keep the trace is already decided. */
  isOwn: boolean;
}

export class Recorder {
  readonly #log: Log;
  readonly #instance = randomUUID();
  readonly #sampler = new Sampler();
  #collector: Collector | undefined;
  #closing: Promise<unknown> | undefined;

  constructor(log: Log) {
    this.#log = log;
  }

  contextFor({ tenant, parent, isOwn }: Source): SpanContext {
    const isAskedFor = parent !== undefined && isSampled(parent);
    return contextUnder(parent, isOwn && parent ? isAskedFor : this.#sampler.keeps(tenant, isAskedFor));
  }

  start(name: string, kind: SpanKind, source: Source, attributes: Attributes): Span {
    const { tenant, parent } = source;
    attributes["tollway.tenant"] = tenant;
    const context = this.contextFor(source);
    return new Span(this, { name, kind, context, parent, attributes, startedAtMs: Date.now() });
  }

  add(record: SpanRecord): void {
    if (isSampled(record.context)) this.#collector?.add(record);
  }

  /** The spans that have ended by now still go to the earlier collector. */
  reconfigure(config: TracingConfig | undefined): void {
    const earlier = this.#collector;
    if (isDeepStrictEqual(config, earlier?.config)) return;
    this.#sampler.share = config?.sample ?? 0;
    this.#collector = config && new Collector(config, this.#instance, this.#log);
    if (earlier) this.#closing = Promise.all([this.#closing, earlier.close()]).then(() => {});
  }

  async close(): Promise<void> {
    this.reconfigure(undefined);
    await this.#closing;
  }
}
