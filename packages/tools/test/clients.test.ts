import type { Client } from "@modelcontextprotocol/client";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { defineTool } from "../src/index.ts";
import { CLIENTS, serve, textOf, tool } from "./support.ts";

const greet = defineTool({
  name: "greet",
  description: "Greets.",
  effect: "write",
  input: z.object({ name: z.string(), mark: z.string().default("!") }),
  run: ({ name, mark }) => `Hello, ${name}${mark}`,
});

test("the same URL speaks both eras", async () => {
  const { connect } = await serve([greet]);
  const modern = (await connect("v2 modern")).client as Client;
  const legacy = (await connect("v2 default")).client as Client;
  expect(modern.getNegotiatedProtocolVersion()).toBe("2026-07-28");
  expect(legacy.getNegotiatedProtocolVersion()).toBe("2025-11-25");
  expect(await modern.listTools()).toMatchObject({ cacheScope: "private" });
});

describe.each(CLIENTS)("the %s client", (kind) => {
  test("lists tools, with their schemas and effects", async () => {
    const loose = tool("loose", () => "", { properties: { anything: true } });
    const { client } = await (await serve([greet, loose])).connect(kind);
    expect((await client.listTools()).tools).toMatchObject([
      {
        name: "greet",
        description: "Greets.",
        inputSchema: { type: "object", required: ["name"] },
        annotations: { readOnlyHint: false, destructiveHint: false },
      },
      { name: "loose", inputSchema: { type: "object" }, annotations: { readOnlyHint: true } },
    ]);
  });

  test("makes a call, which is admitted and settled once", async () => {
    const { connect, entries } = await serve([greet], { overrides: { greet: { charge: "0.010" } } });
    const result = await (await connect(kind)).call("greet", { name: "Ann" });
    expect(textOf(result)).toBe("Hello, Ann!");
    expect(result._meta).toMatchObject({ "tollway/callId": "call_1" });
    expect(entries).toEqual([
      { tenant: "acme", name: "greet", source: "app", charge: "0.010", settled: ["ok"] },
    ]);
  });

  test("cannot tell a hidden tool from an unknown one", async () => {
    const { connect, entries } = await serve([greet, tool("premium", () => "gold")]);
    const [acme, globex] = [await connect(kind), await connect(kind, "globex")];
    expect((await acme.client.listTools()).tools.map(({ name }) => name)).toEqual(["greet", "premium"]);
    expect((await globex.client.listTools()).tools.map(({ name }) => name)).toEqual(["greet"]);

    const refusalOf = (name: string) => globex.call(name).catch(({ code, message }) => `${code} ${message}`);
    const hidden = (await refusalOf("premium")) as string;
    expect(hidden).toMatch(/^-32602 .*Unknown tool: premium/);
    expect(await refusalOf("absent")).toBe(hidden.replace("premium", "absent"));
    expect(entries).toEqual([]);
  });

  test("gives each of many parallel calls its own caller, with no credential", async () => {
    const { connect, statuses } = await serve([tool("whoami", (_args, { caller }) => caller)]);
    const [acme, globex] = [await connect(kind), await connect(kind, "globex")];
    const pairs = Array.from({ length: 15 }, () => Promise.all([acme.call("whoami"), globex.call("whoami")]));
    for (const [first, second] of await Promise.all(pairs)) {
      expect(first.structuredContent).toEqual({ tenant: "acme", user: "ann" });
      expect(second.structuredContent).toEqual({ tenant: "globex", user: null });
    }
    expect(statuses()).toEqual(Array(30).fill("ok"));
  });

  test("hears progress when it asks", async () => {
    const update = { progress: 1, total: 2, message: "half" };
    const onprogress = vi.fn();
    const slow = tool("slow", async (_args, { progress }) => {
      progress(update);
      await vi.waitUntil(() => onprogress.mock.calls.length > 0, 20_000);
    });
    const { call } = await (await serve([slow])).connect(kind);
    await call("slow", {}, { onprogress });
    expect(textOf(await call("slow"))).toBe("Done.");
    expect(onprogress.mock.calls).toEqual([[update]]);
  });

  const image = { type: "image", data: "aGk=", mimeType: "image/png" };
  const text = (value: string) => [{ type: "text", text: value }];
  test.each([
    ["nothing", undefined, text("Done."), undefined],
    ["null", null, text("null"), undefined],
    ["a list", [1, 2], text("[1,2]"), undefined],
    ["a bigint", { id: 2n ** 64n }, text('{"id":"18446744073709551616"}'), { id: "18446744073709551616" }],
    ["an MCP result", { content: [image], structuredContent: { a: 1 } }, [image], { a: 1 }],
    ["a structured list", { content: [], structuredContent: [1] }, [], { result: [1] }],
    ["an article", { content: "Hi" }, text('{"content":"Hi"}'), { content: "Hi" }],
    ["a page of rows", { content: [{ id: 1 }] }, text('{"content":[{"id":1}]}'), { content: [{ id: 1 }] }],
    ["an empty page", { content: [], page: 1 }, text('{"content":[],"page":1}'), { content: [], page: 1 }],
  ])("receives %s", async (_title, returned, content, structuredContent) => {
    const { connect, statuses } = await serve([tool("give", () => returned)]);
    const result = await (await connect(kind)).call("give");
    expect(result.content).toEqual(content);
    expect(result.structuredContent).toEqual(structuredContent);
    expect(statuses()).toEqual(["ok"]);
  });
});
