import { expect, test } from "vitest";
import { gatewayModel, runLoop } from "../packages/loop/src/index.ts";
import { newParent, startCollector, treeUnder } from "./support/collector.ts";
import { configFor, startProvider, usageOf } from "./support/provider.ts";
import { logOf, nextCall, RELOADED, reloaderOf } from "./support/reload.ts";
import { replyWith, runsOn, script, serveRuns } from "./support/runs.ts";
import { ADMIN_KEY, request, serve, serveFile, writeConfig } from "./support/tollway.ts";
import { listed, text, upstreamOf } from "./support/upstream.ts";
import { chat, connectToBoth, TWO } from "./support/workers.ts";

const MARKER = "private-words";
const CHAT = "POST /v1/chat/completions";
const MODEL_CALL = [CHAT, ["chat upstream-name"]];
const messages = [{ role: "user", content: MARKER }];

const named = (spans, name) => spans.find((span) => span.name === name);

/** Spans are flushed at a stop, so no test need wait for a batch. */
async function stop(server) {
  expect(await server.kill("SIGTERM")).toMatchObject({ code: 0, stderr: "" });
}

const API = JSON.stringify({
  openapi: "3.1.0",
  info: { title: "Notes", version: "1" },
  paths: {
    "/notes": {
      get: { operationId: "findNotes", parameters: [{ name: "q", in: "query", schema: { type: "string" } }] },
    },
  },
});

test("model and tool calls join their client's trace, pass it on, and export no content", async () => {
  const [collector, stranger] = [await startCollector(), await startCollector()];
  const failing = await startProvider((call) => call.json({ error: { message: MARKER, code: MARKER } }, 500));
  const gpu = await startProvider((call) =>
    call.body.user
      ? call.json({ error: { message: MARKER, type: MARKER } }, 400)
      : replyWith(call, { text: MARKER, usage: usageOf(10, 20) }),
  );
  const product = await startProvider((call) => call.json({ note: MARKER }));
  const heard = [];
  const upstream = await upstreamOf("modern", {
    "tools/list": () => ({ tools: [listed("ask")] }),
    "tools/call"(_params, { _meta, headers }) {
      heard.push(_meta.traceparent, headers.traceparent);
      return { ...text(MARKER), isError: true };
    },
  });
  const cost = { input: 1, output: 2 };
  const config = {
    providers: {
      cloud: { type: "openai-compatible", url: failing.url },
      gpu: { type: "vllm", url: gpu.url, passthrough: { "POST /v1/rerank": { cost: 0.001 } } },
    },
    models: {
      fast: { provider: "cloud", model: "big", cost, retries: 1, fallbacks: ["private"] },
      private: { provider: "gpu", model: "small", cost },
    },
    tools: {
      notes: { openapi: "./api.json", url: product.url, overrides: { findNotes: { charge: 0.01 } } },
      docs: { mcp: upstream.url },
      code: { sandbox: "javascript" },
    },
    egress: { allow: ["127.0.0.1"] },
    tracing: { ...collector.config, headers: { "X-Key": "collector-key" }, serviceName: "edge" },
  };
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: stranger.config.url,
    OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: stranger.config.url,
    OTEL_EXPORTER_OTLP_HEADERS: "x-stray=1",
    OTEL_RESOURCE_ATTRIBUTES: `stray=${MARKER}`,
  };
  const server = await serveFile(await writeConfig(config, { "api.json": API }), { env });
  const key = await server.signUp("acme", {}, { user: MARKER });
  const poor = await server.signUp("poor", { overage: 0 });
  const callTool = (params, headers, as = key) =>
    request(`${server.url}/mcp`, {
      key: as,
      headers: { accept: "application/json, text/event-stream", ...headers },
      body: { jsonrpc: "2.0", id: MARKER, method: "tools/call", params },
    });
  const [fallback, rejected, unknown, loop, rerank, inMeta, inHeader, coded, unpaid] = Array.from(
    { length: 9 },
    () => newParent(),
  );

  const tags = { "x-tollway-tags": `a=${MARKER}`, tracestate: `a=${MARKER}`, baggage: `a=${MARKER}` };
  const served = await server.chat(
    key,
    { messages, stream: true },
    { headers: { ...fallback.headers, ...tags } },
  );
  await server.chat(key, { model: "private", messages, user: MARKER }, { headers: rejected.headers });
  await server.chat(key, { model: MARKER }, { headers: unknown.headers });
  const model = gatewayModel({ url: server.url, key, model: "private", headers: loop.headers });
  await runLoop({ goal: MARKER, model });
  await request(`${server.url}/providers/gpu/v1/rerank?q=${MARKER}`, {
    key,
    body: {},
    headers: rerank.headers,
  });
  await callTool({ name: "ask", arguments: { q: MARKER }, _meta: inMeta.headers }, inHeader.headers);
  const code = `return tools.findNotes({ q: "${MARKER}" })`;
  await callTool({ name: "run_code", arguments: { code }, _meta: { traceparent: MARKER } }, coded.headers);
  await callTool({ name: "findNotes" }, unpaid.headers, poor);
  const zeros = `00-${"0".repeat(32)}-${"0".repeat(16)}-01`;
  for (const traceparent of [MARKER, zeros])
    expect((await server.chat(key, { model: "private" }, { headers: { traceparent } })).status).toBe(200);
  const theirs = { type: "vllm", url: gpu.url, apiKey: MARKER, models: { own: { model: "theirs" } } };
  await server.adminOk("PUT", "/tenants/acme/providers/mine", theirs);
  await server.chat(key, { model: "own" }, { headers: newParent().headers });
  const [, entry] = await server.entries();
  const { hosts } = (await request(`${server.url}/admin/v1/topology`, { key: ADMIN_KEY })).json;
  await stop(server);

  const spans = collector.spans();
  expect(treeUnder(fallback, spans)).toEqual([[CHAT, ["chat big"], ["chat big"], ["chat small"]]]);
  const [first, , last] = collector.spansOf(fallback);
  expect(first).toMatchObject({ hasFailed: true, attributes: { "error.type": "500" } });
  expect(entry.id).toBe(served.headers["x-tollway-call-id"]);
  expect(last).toMatchObject({ kind: "client", hasFailed: false, resource: { "service.name": "edge" } });
  expect(last.attributes).toMatchObject({
    "gen_ai.operation.name": "chat",
    "gen_ai.provider.name": "vllm",
    "gen_ai.request.model": "small",
    "gen_ai.response.time_to_first_chunk": expect.any(Number),
    "gen_ai.usage.input_tokens": 10,
    "gen_ai.usage.output_tokens": 20,
    "server.address": "127.0.0.1",
    "tollway.tenant": "acme",
    "tollway.call.id": entry.id,
    "tollway.charge": "0.00005",
  });
  expect(gpu.calls[0].headers.traceparent).toBe(last.traceparent);
  expect(failing.calls.map(({ headers }) => headers.traceparent)).toEqual([undefined, undefined]);
  expect(collector.spansOf(rejected)[0].attributes["error.type"]).toBe("400");
  expect(collector.spansOf(unknown)).toMatchObject([{ attributes: { "tollway.error": "model_not_found" } }]);
  expect(treeUnder(loop, spans)).toEqual([[CHAT, ["chat small"]]]);
  const { traceparent } = gpu.calls.find(({ path }) => path.includes("rerank")).headers;
  expect(collector.spansOf(rerank)).toMatchObject([
    { traceparent, attributes: { "tollway.charge": "0.001" } },
  ]);
  expect(Object.keys(named(spans, "chat theirs").attributes)).not.toContain("server.address");
  expect(gpu.calls.at(-1).body.model).toBe("theirs");
  expect(gpu.calls.at(-1).headers).not.toHaveProperty("traceparent");
  const roots = spans.filter(({ parentSpanId }) => !parentSpanId);
  expect(roots.map(({ name }) => name)).toEqual([CHAT, CHAT]);

  const asked = named(spans, "tools/call ask");
  expect(asked).toMatchObject({
    kind: "server",
    parentSpanId: inMeta.spanId,
    links: [{ spanId: inHeader.spanId }],
    attributes: { "mcp.method.name": "tools/call", "gen_ai.tool.name": "ask", "error.type": "tool_error" },
  });
  expect(heard).toEqual([asked.traceparent, asked.traceparent]);
  expect(treeUnder(coded, spans)).toEqual([["tools/call run_code", ["execute_tool findNotes"]]]);
  expect(named(spans, "execute_tool findNotes")).toMatchObject({
    traceparent: product.calls[0].headers.traceparent,
    attributes: { "tollway.charge": "0.01" },
  });
  expect(collector.spansOf(unpaid)).toMatchObject([{ attributes: { "error.type": "funds_exhausted" } }]);

  expect(collector.text()).not.toContain(MARKER);
  expect(collector.receiver.calls[0]).toMatchObject({
    path: "/v1/traces",
    headers: { "x-key": "collector-key" },
  });
  expect(collector.receiver.calls[0].headers).not.toHaveProperty("x-stray");
  expect(stranger.receiver.calls).toEqual([]);
  expect(hosts).toContainEqual(expect.objectContaining({ kind: "collector", address: collector.config.url }));
});

test("a run is one trace, whichever process takes it up or ends it", async () => {
  const collector = await startCollector();
  const { server, key, runs } = await serveRuns({ tracing: { ...collector.config, sample: 0 } });
  const [resumed, cancelled] = [newParent(), newParent()];
  const goal = script([["save", MARKER]], [["ask_person", { question: MARKER }]]);
  const startUnder = ({ headers }) => runsOn(server, key, headers).start(goal, { ask: true });
  const ids = [await startUnder(resumed), await startUnder(cancelled)];
  await runs.ended(await runs.start(script([["look", MARKER]])));
  for (const id of ids) await runs.until(id, { status: "waiting" });
  await stop(server);

  const second = await serveFile(server.configFile);
  const later = runsOn(second, key);
  await later.send(`/${ids[0]}/answer`, { body: { answer: MARKER } });
  await later.send(`/${ids[1]}/cancel`, { method: "POST" });
  const { charge } = await later.ended(ids[0]);
  await stop(second);

  const spans = collector.spans();
  const steps = [MODEL_CALL, ["tools/call save"], MODEL_CALL];
  expect(treeUnder(resumed, spans)).toEqual([["invoke_agent", ...steps, MODEL_CALL]]);
  expect(treeUnder(cancelled, spans)).toEqual([["invoke_agent", ...steps]]);
  expect(named(collector.spansOf(resumed), "invoke_agent").attributes).toMatchObject({
    "gen_ai.operation.name": "invoke_agent",
    "tollway.run.id": ids[0],
    "tollway.run.stop_reason": "done",
    "tollway.run.charge": charge,
  });
  expect(
    new Set(collector.spansOf(resumed).map(({ resource }) => resource["service.instance.id"])).size,
  ).toBe(2);
  // The run that nobody asked to trace has left nothing.
  expect(new Set(spans.map(({ traceId }) => traceId)).size).toBe(2);
  expect(collector.text()).not.toContain(MARKER);
});

test("a reload turns tracing on, moves it and turns it off, and a silent collector holds nothing up", async () => {
  const provider = await startProvider();
  const [first, second, silent] = [
    await startCollector(),
    await startCollector(),
    await startCollector(() => {}),
  ];
  const server = await serve(configFor(provider, { providerFields: { location: "self-hosted" } }));
  const [key, reload] = [await server.signUp(), reloaderOf(server)];
  const call = async ({ headers }) => expect((await server.chat(key, {}, { headers })).status).toBe(200);
  const [whileOff, before, across] = [newParent(), newParent(), newParent()];

  await call(whileOff);
  expect(provider.calls[0].headers).not.toHaveProperty("traceparent");
  expect(await reload({ tracing: { ...first.config, sample: 2 } })).toContain("tracing.sample");
  expect(await reload({ tracing: first.config })).toBe(RELOADED);
  await call(before);
  const [arriving, answered] = [nextCall(provider), call(across)];
  const open = await arriving;
  await reload({ tracing: second.config });
  await Promise.all([open.reply(), answered]);
  await reload({ tracing: null });
  await call(whileOff);
  await Promise.all([first.whenSent(2), second.whenSent(2)]);
  await reload({ tracing: silent.config });
  await call(newParent());
  await stop(server);

  expect(first.spans().map(({ traceId }) => traceId)).toEqual([before.traceId, before.traceId]);
  expect(second.spans().map(({ traceId }) => traceId)).toEqual([across.traceId, across.traceId]);
  expect(logOf(server, "Spans did not reach the collector")).toMatchObject([{ spans: 2 }]);
});

test("each worker sends its own spans, as protobuf by default", async () => {
  const { config, receiver } = await startCollector();
  const file = await writeConfig(configFor(await startProvider(), { tracing: { url: config.url } }));
  const server = await serveFile(file, { flags: TWO });
  const key = await server.signUp();
  for (const send of await connectToBoth(server)) await chat(send, key);
  const entries = await server.entries();
  await stop(server);

  expect(receiver.calls.map(({ headers }) => headers["content-type"])).toEqual(
    Array(2).fill("application/x-protobuf"),
  );
  expect(entries.map(({ id }) => receiver.calls.filter(({ text }) => text.includes(id)).length)).toEqual([
    1, 1,
  ]);
});
