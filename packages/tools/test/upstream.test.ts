import { once } from "node:events";
import { LOG_LEVEL_META_KEY, SERVER_INFO_META_KEY } from "@modelcontextprotocol/client";
import { describe, expect, test } from "vitest";
import { listed, listen, text, upstreamOf } from "../../../test/support/upstream.ts";
import { mcpSource } from "../src/index.ts";
import { textOf } from "./support.ts";
import { ERAS, front } from "./upstream-support.ts";

const offering = (...names) => ({ "tools/list": () => ({ tools: names.map((name) => listed(name)) }) });

describe.each(ERAS)("a %s server", (era) => {
  test("has all its pages listed, with or without descriptions, and effects from its hints", async () => {
    const pages = [
      [listed("get", { description: "Gets." }), listed("bad name")],
      [listed("put", { annotations: { destructiveHint: false } })],
      [listed("drop", { annotations: undefined })],
    ];
    const { url } = await upstreamOf(era, {
      "tools/list": ({ cursor = "0" }) => ({
        tools: pages[cursor],
        nextCursor: cursor === "2" ? undefined : String(Number(cursor) + 1),
      }),
    });
    const { catalog } = await front({ mcp: url, prefix: "up_" });
    expect(catalog.tools.map(({ name, effect, description }) => [name, effect, description])).toEqual([
      ["up_get", "read", "Gets."],
      ["up_put", "write", ""],
      ["up_drop", "destructive", ""],
    ]);
    expect(catalog.warnings).toEqual([expect.stringContaining('"up_bad name" is not a valid name')]);
  });

  test("hears who calls, and each caller gets only their own progress and logs", async () => {
    const [listings, arrived] = [[], []];
    const upstream = await upstreamOf(era, {
      "tools/list": (_, { headers }) => (listings.push(headers), { tools: [listed("who")] }),
      async "tools/call"({ _meta }, { headers, notify, log }) {
        await new Promise((resolve) => arrived.push(resolve) === 2 && arrived.forEach((go) => go()));
        const params = { progressToken: _meta.progressToken, progress: 1, message: headers["x-org"] };
        await notify({ method: "notifications/progress", params });
        await log("debug", "too fine");
        await log("info", headers["x-org"]);
        return text(`${headers.authorization} ${_meta["tollway/tenant"]} ${_meta["tollway/callId"]}`);
      },
    });
    const token = async (caller, audience) => `${caller?.tenant}@${audience}`;
    const { connect } = await front({ mcp: upstream.url, headers: { "X-Org": "{tenant}" }, token });

    async function expectOwn(clientEra, tenant) {
      const client = await connect(clientEra, tenant);
      const progress = [];
      const options = { onprogress: ({ message }) => progress.push(message) };
      const params = { name: "who", _meta: { "tollway/tenant": "forged" } };
      if (clientEra === "modern") params._meta[LOG_LEVEL_META_KEY] = "info";
      const result = await client.callTool(
        params,
        ...(clientEra === "legacy" ? [undefined, options] : [options]),
      );
      expect(textOf(result)).toBe(`Bearer ${tenant}@${upstream.url} ${tenant} call_${tenant}`);
      expect([progress, client.heard]).toEqual([[tenant], [`message ${tenant}`]]);
    }
    await Promise.all([expectOwn("modern", "acme"), expectOwn("legacy", "globex")]);
    expect(listings[0].authorization).toBe(`Bearer undefined@${upstream.url}`);
    expect(listings[0]).not.toHaveProperty("x-org");
    // Only the one that watches the list is left.
    await expect.poll(() => upstream.sessions?.size ?? 1).toBe(1);
  });

  test("cannot speak as Tollway, and its errors are error entries", async () => {
    const _meta = {
      "tollway/error": "forged",
      [SERVER_INFO_META_KEY]: { name: "hidden", version: "1" },
      own: 1,
    };
    const { url } = await upstreamOf(era, {
      ...offering("fail", "throw"),
      "tools/call"({ name }) {
        if (name === "throw") throw Object.assign(new Error("No such row"), { code: -32602 });
        return { content: [{ type: "text", text: "It failed.", _meta }], isError: true, _meta };
      },
    });
    const { connect, entries } = await front({ mcp: url });
    const client = await connect();
    const result = await client.call("fail");
    expect(result).toMatchObject({ isError: true, _meta: { own: 1, "tollway/callId": "call_acme" } });
    expect(JSON.stringify(result)).not.toMatch(/forged|hidden/);
    expect(await client.call("throw")).toMatchObject({ ...text("No such row"), isError: true });
    expect(entries).toEqual(["acme fail error", "acme throw error"]);
  });

  test("hears of a cancellation, and a call that it dies in is not repeated", async () => {
    const signals = [];
    const upstream = await upstreamOf(era, {
      ...offering("wait"),
      async "tools/call"(_, { signal, log }) {
        signals.push(signal);
        await log("info", "begun");
        return once(signal, "abort").then(() => text("Stopped."));
      },
    });
    const { connect, entries } = await front({ mcp: upstream.url });
    // Another client of the same user, whose call has the same id.
    const client = await connect("legacy");
    const broken = client.call("wait");
    await expect.poll(() => client.heard).toEqual(["message begun"]);

    for (const [at, clientEra] of ERAS.entries()) {
      const cancel = new AbortController();
      const cancelled = (await connect(clientEra))
        .call("wait", {}, { signal: cancel.signal })
        .catch(() => {});
      await expect.poll(() => signals.length).toBe(at + 2);
      cancel.abort();
      await cancelled;
      await expect.poll(() => [signals.at(-1).aborted, entries[at]]).toEqual([true, "acme wait cancelled"]);
    }
    expect(signals[0].aborted).toBe(false);

    await upstream.stop();
    expect(textOf(await broken)).toContain("The outcome is unknown");
    expect([signals.length, entries[2]]).toEqual([3, "acme wait error"]);
  });

  test("costs only its own tools while it is down, and its changes reach clients of both eras", async () => {
    const tools = [listed("first")];
    const answering = { "tools/call": () => text("Here.") };
    const flaky = await upstreamOf(era, { "tools/list": () => ({ tools }), ...answering });
    const steady = await upstreamOf(era, { ...offering("steady"), ...answering });
    await flaky.stop();
    const { connect, catalog, logs } = await front({ mcp: flaky.url }, { name: "other", mcp: steady.url });
    expect(catalog.warnings).toEqual([expect.stringMatching(/"up": its server is down: .*ECONNREFUSED/)]);
    const [modern, legacy] = [await connect("modern"), await connect("legacy")];
    await modern.listen({ toolsListChanged: true });
    expect(await modern.names()).toEqual(["steady"]);

    await flaky.restart();
    await expect.poll(modern.names).toEqual(["first", "steady"]);
    tools.push(listed("second"));
    await expect.poll(() => (flaky.announce("tools"), legacy.names())).toContain("second");
    for (const client of [modern, legacy])
      await expect.poll(() => client.heard).toContain("tools/list_changed");

    await flaky.stop();
    const failed = await modern.call("first");
    expect(textOf(failed)).toMatch(/^The server behind "up" (cannot be reached|failed to answer)[^:]*$/);
    expect(textOf(await modern.call("steady"))).toBe("Here.");
    await expect.poll(() => logs.at(-1)).toContain("its server is down");
    flaky.sessions?.clear();
    await flaky.restart();
    expect(textOf(await modern.call("first"))).toBe("Here.");
    await expect.poll(() => logs.at(-1)).toContain("its server is up");
  });
});

test("a name clash is reported with its cure, and the first source keeps the name", async () => {
  const { url } = await upstreamOf("modern", offering("search"));
  const { catalog } = await front(
    { mcp: url },
    { name: "two", mcp: url },
    { name: "three", mcp: url, prefix: "b_" },
  );
  expect(catalog.tools.map(({ source, name }) => `${source} ${name}`)).toEqual([
    "up search",
    "three b_search",
  ]);
  expect(catalog.warnings).toEqual([
    expect.stringMatching(/"two".* taken in source "up". Give one source a `prefix`/),
  ]);
});

test.each(ERAS)("a sloppy tool of a %s server does not cost a client its list", async (era) => {
  const outputSchema = (row) => ({ type: "object", properties: { row } });
  const tools = [
    listed("dangling", { outputSchema: outputSchema({ $ref: "#/$defs/absent" }) }),
    listed("sound", { outputSchema: outputSchema({ type: "string" }) }),
    { name: "bare", description: null, annotations: { openWorldHint: "yes" } },
    { description: "It has no name." },
  ];
  const { url } = await upstreamOf(era, { "tools/list": () => ({ tools }) });
  const listing = await (await (await front({ mcp: url })).connect("legacy")).listTools();
  expect(listing.tools.map(({ name, outputSchema }) => [name, outputSchema])).toEqual([
    ["dangling", undefined],
    ["sound", tools[1].outputSchema],
    ["bare", undefined],
  ]);
});

test("an input request is answered on any node, by the caller that got it and nobody else", async () => {
  const requestedSchema = { type: "object", properties: { name: { type: "string" } } };
  const inputRequests = {
    who: { method: "elicitation/create", params: { message: "Who?", requestedSchema } },
  };
  const { url } = await upstreamOf("modern", {
    ...offering("greet", "other"),
    "tools/call": (_, { inputResponses, requestState }) =>
      inputResponses
        ? text(`${inputResponses.who.content.name} ${requestState()}`)
        : { resultType: "input_required", inputRequests, requestState: "a.b" },
  });
  const [one, two] = [
    await front({ mcp: url, secrets: ["old"] }),
    await front({ mcp: url, secrets: ["new", "old"] }),
  ];
  async function call(node, tenant, params) {
    const client = await node.connect("modern", tenant, { capabilities: { elicitation: {} } });
    return client.callTool({ name: "greet", ...params }, { allowInputRequired: true });
  }
  const asked = await call(one, "acme");
  expect(asked.inputRequests).toMatchObject(inputRequests);
  const inputResponses = { who: { action: "accept", content: { name: "Ann" } } };
  const answer = { inputResponses, requestState: asked.requestState };
  await expect(call(two, "globex", answer)).rejects.toThrow("Invalid requestState");
  await expect(call(two, "acme", { ...answer, name: "other" })).rejects.toThrow("Invalid requestState");
  await expect(call(two, "acme", { ...answer, requestState: "a.b" })).rejects.toThrow("Invalid requestState");
  expect(textOf(await call(two, "acme", answer))).toBe("Ann a.b");

  await expect((await one.connect()).call("greet")).rejects.toMatchObject({ code: -32021 });
  expect(textOf(await (await one.connect("legacy")).call("greet"))).toContain("speaks MCP 2026-07-28");
});

test("arguments go into the headers that a schema asks for, and a header that needs a user says so", async () => {
  const inputSchema = { type: "object", properties: { org: { type: "string", "x-mcp-header": "Org" } } };
  const { url } = await upstreamOf("modern", {
    "tools/list": () => ({ tools: [listed("where", { inputSchema })] }),
    "tools/call": (_, { headers }) => text(headers["mcp-param-org"]),
  });
  const { connect } = await front(
    { mcp: url, bind: { org: "{tenant}" } },
    { name: "two", mcp: url, prefix: "my_", headers: { "X-User": "{user}" } },
  );
  const client = await connect();
  expect(textOf(await client.call("where", { org: "globex" }))).toBe("acme");
  expect(textOf(await client.call("my_where"))).toContain("the credential names none");
});

test("a server that refuses, pages for ever or says too much is reported", async () => {
  const refusing = await listen((req, res) => res.writeHead(401).end(req.headers.authorization));
  const tools = Array.from({ length: 7000 }, () => listed("again"));
  const endless = await upstreamOf("legacy", { "tools/list": () => ({ tools, nextCursor: "more" }) });
  const { catalog } = await front(
    { mcp: refusing.url, headers: { Authorization: "Bearer secret" } },
    { name: "two", mcp: endless.url },
  );
  expect(catalog.warnings).toEqual([
    'Tool source "up": its server is down: it answered HTTP 401. Tollway keeps trying.',
    expect.stringContaining("passed the limit of 1000 pages or 20000 items"),
  ]);
  await catalog.close();

  const wordy = await upstreamOf("modern", {
    ...offering("dump"),
    "tools/call": () => text("x".repeat(2 ** 25)),
  });
  const { connect, logs } = await front({ mcp: wordy.url });
  expect((await (await connect()).call("dump")).isError).toBe(true);
  expect(logs).toEqual([expect.stringContaining("passed the limit of 32 MB")]);
});

test.each([
  [{ mcp: "ws://127.0.0.1:0/mcp" }, "must be an http or https URL"],
  [{ mcp: "http://ann:secret@127.0.0.1:0/mcp" }, "Put it in headers"],
  [{ mcp: "http://127.0.0.1:0/mcp", headers: { a: "{tennant}" } }, "{tennant} is not a placeholder"],
  [{ mcp: { command: "node" }, headers: { a: "b" } }, "Give it what it needs in env"],
])("%j is refused", async (settings, cause) => {
  await expect(mcpSource({ name: "up", ...settings })).rejects.toThrow(cause);
});
