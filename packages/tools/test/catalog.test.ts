import { describe, expect, test } from "vitest";
import { z } from "zod";
import * as mini from "zod/mini";
import { createCatalog, type ToolSource } from "../src/index.ts";
import { tool } from "./support.ts";

const run = () => "";
const named = (...names: string[]) => names.map((name) => tool(name, run));
const catalogOf = (source: Omit<ToolSource, "name">) => createCatalog([{ name: "app", ...source }]);
const inputOf = (input: unknown) => catalogOf({ tools: [tool("a", run, input)] }).tools[0]!.input;

test("selects and overrides by the unprefixed name, and keeps the order", () => {
  const catalog = catalogOf({
    tools: [...named("get_b", "get_a", "get.c", "get_secret", "constructor"), { name: "broken" }],
    prefix: "crm_",
    include: ["get_*", "constructor", "get.b"],
    exclude: ["*secret"],
    overrides: { get_a: { name: "fetch", description: "Fetches.", effect: "write" } },
  });
  expect(catalog.tools).toMatchObject([
    { name: "crm_get_b", source: "app", effect: "read", approval: "none", charge: "0", timeout: 60_000 },
    { name: "crm_fetch", description: "Fetches.", effect: "write" },
    { name: "crm_constructor" },
  ]);
  expect(catalog.warnings).toEqual([expect.stringContaining('"get.b" in include matches no tool')]);
});

test("an unknown or missing effect is destructive, and needs approval unless that is overridden", () => {
  const catalog = catalogOf({
    tools: [
      { name: "missing", run },
      { name: "unknown", effect: "readonly", run },
      { name: "allowed", effect: "destructive", run },
    ],
    overrides: { allowed: { approval: "none" } },
  });
  expect(catalog.tools.map(({ effect, approval }) => `${effect} ${approval}`)).toEqual([
    "destructive confirm",
    "destructive confirm",
    "destructive none",
  ]);
  expect(catalog.warnings).toEqual([
    expect.stringMatching(/"missing" needs approval, since its effect is not one of/),
    expect.stringContaining('"unknown" needs approval'),
  ]);
});

test.each<[Omit<ToolSource, "name">, RegExp]>([
  [{ tools: undefined }, /^Tool source "app": its tools are not a list/],
  [{ tools: [...named("a"), null] }, /"app": item 2 .* not a tool/],
  [{ tools: named("a b") }, /"app", tool "a b": .*not a valid name/],
  [{ tools: named("a"), prefix: "x/" }, /"x\/a" is not a valid name/],
  [{ tools: [{ name: "a" }] }, /tool "a": it has no run/],
  [{ tools: named("a", "a") }, /already taken.*Rename/],
  [{ tools: named("a"), overrides: { b: {} } }, /overrides names "b".*: a\.$/],
  [{ tools: named("a"), overrides: { a: { timeout: 2 ** 31 } } }, /tool "a": the timeout/],
  [{ tools: named("a"), overrides: { a: { approval: "no" as "none" } } }, /tool "a": the approval/],
])("refuses a mistake in a source, and says where (%#)", (source, message) => {
  expect(() => catalogOf(source)).toThrow(message);
});

test("a clash between sources names both, and its cure works", () => {
  const sources = (prefix?: string) => [
    { name: "crm", tools: named("search") },
    { name: "docs", tools: named("search"), prefix },
  ];
  expect(() => createCatalog(sources())).toThrow(/"docs", tool "search".*"crm".*`prefix`/);
  expect(createCatalog(sources("docs_")).tools).toHaveLength(2);
});

describe("input", () => {
  test.each([
    ["a string", "text", "must be a zod schema or a JSON Schema"],
    ["a bare shape", { title: z.string() }, "z.object()"],
    ["no object", z.string(), "must describe an object"],
    ["a date", z.object({ at: z.date() }), "cannot be written as JSON Schema"],
    ["a schema with no converter", { "~standard": { validate: run } }, "Use zod 4"],
    ["an invalid JSON Schema", { properties: { a: { type: "text" } } }, "not a valid JSON Schema"],
    ["a dangling reference", { properties: { a: { $ref: "#/$defs/gone" } } }, "#/$defs/gone"],
  ])("may not be %s", (_title, input, cause) => {
    expect(() => inputOf(input)).toThrow('Tool source "app", tool "a"');
    expect(() => inputOf(input)).toThrow(cause);
  });

  test("may come from any Standard Schema, or from a zod with no converter", async () => {
    const standard = { "~standard": z.object({ id: z.string() })["~standard"] };
    for (const input of [inputOf(standard), inputOf(mini.object({ id: mini.string() }))]) {
      expect(input.schema).toEqual({
        type: "object",
        properties: { id: { type: "string" } },
        required: ["id"],
      });
      expect(await input.check({ id: "a", extra: 1 })).toEqual({ args: { id: "a" } });
    }
  });

  test("schemas with the same $id stay apart", async () => {
    const schema = (type: string) => ({ $id: "urn:x:args", properties: { a: { $id: "urn:x:a", type } } });
    const { tools } = catalogOf({
      tools: [tool("a", run, schema("string")), tool("b", run, schema("number"))],
    });
    expect(tools[0]!.input.schema).not.toHaveProperty("$id");
    expect(await tools[0]!.input.check({ a: 1 })).toEqual({ problems: "- a: must be string" });
    expect(await tools[1]!.input.check({ a: 1 })).toEqual({ args: { a: 1 } });
  });

  test("a draft-07 schema keeps its meaning", async () => {
    const input = inputOf({
      $schema: "http://json-schema.org/draft-07/schema#",
      properties: { pair: { items: [{ $ref: "#/definitions/day" }] } },
      definitions: { day: { type: "string", format: "date" } },
    });
    expect(await input.check({ pair: ["2026-01-31", 1] })).toHaveProperty("args");
    expect(await input.check({ pair: ["soon"] })).toEqual({ problems: '- pair.0: must match format "date"' });
  });

  test("problems name the allowed values, and a long list is cut", async () => {
    const input = inputOf({ $async: true, properties: { sizes: { items: { enum: ["S", "L"] } } } });
    expect(await input.check({ sizes: Array(12).fill("M") })).toEqual({
      problems: expect.stringMatching(/^- sizes\.0: .*\["S","L"\].*- and 2 more$/s),
    });
  });
});
