// An OTLP receiver that keeps what it is sent. It reads JSON, and keeps protobuf as text.
import { expect } from "vitest";
import { startProvider } from "./provider.ts";

const KINDS = [undefined, "internal", "server", "client"];

const valuesOf = (attributes) =>
  Object.fromEntries(attributes.map(({ key, value }) => [key, Object.values(value)[0]]));

const spansIn = ({ body }) =>
  (body?.resourceSpans ?? []).flatMap(({ resource, scopeSpans }) =>
    scopeSpans[0].spans.map((span) => ({
      ...span,
      kind: KINDS[span.kind],
      hasFailed: span.status.code === 2,
      traceparent: `00-${span.traceId}-${span.spanId}-01`,
      attributes: valuesOf(span.attributes),
      resource: valuesOf(resource.attributes),
    })),
  );

export async function startCollector(answer = (call) => call.json({})) {
  const receiver = await startProvider(answer);
  const spans = () => receiver.calls.flatMap(spansIn);
  return {
    receiver,
    config: { url: new URL(receiver.url).origin, format: "json" },
    spans,
    spansOf: ({ traceId }) => spans().filter((span) => span.traceId === traceId),
    text: () => receiver.calls.map(({ text }) => text).join(""),
    whenSent: (count) => expect.poll(() => spans().length).toBeGreaterThanOrEqual(count),
  };
}

let parents = 0;

/** A client's own span. */
export function newParent(flags = "01") {
  const [traceId, spanId] = [32, 16].map((length) => String(++parents).padStart(length, "a"));
  const traceparent = `00-${traceId}-${spanId}-${flags}`;
  return { traceId, spanId, traceparent, headers: { traceparent } };
}

/** The names of the spans under one, each followed by those under it, in the order in which they ended. */
export const treeUnder = ({ spanId }, spans) =>
  spans
    .filter(({ parentSpanId }) => parentSpanId === spanId)
    .map((span) => [span.name, ...treeUnder(span, spans)]);
