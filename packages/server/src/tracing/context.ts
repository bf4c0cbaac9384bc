// A span's place in a trace, and the W3C header that carries it.
import { type SpanContext, TraceFlags } from "@opentelemetry/api";
import { parseTraceParent } from "@opentelemetry/core";
import { RandomIdGenerator } from "@opentelemetry/sdk-trace";

const ids = new RandomIdGenerator();

export const isSampled = ({ traceFlags }: SpanContext): boolean => (traceFlags & TraceFlags.SAMPLED) !== 0;

/** Undefined for anything malformed. */
export function readTraceparent(given: unknown): SpanContext | undefined {
  const context = typeof given === "string" ? parseTraceParent(given) : null;
  return context ? { ...context, isRemote: true } : undefined;
}

export const traceparentOf = (context: SpanContext): string =>
  `00-${context.traceId}-${context.spanId}-${isSampled(context) ? "01" : "00"}`;

export const contextUnder = (parent: SpanContext | undefined, isKept: boolean): SpanContext => ({
  traceId: parent?.traceId ?? ids.generateTraceId(),
  spanId: ids.generateSpanId(),
  traceFlags: isKept ? TraceFlags.SAMPLED : TraceFlags.NONE,
});
