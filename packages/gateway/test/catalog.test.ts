import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { loadCatalog } from "../src/prices/catalog.ts";

const catalog = await loadCatalog();
const NOW = Date.parse("2026-12-20T12:00:00Z");

const listedAs = (provider, model) => catalog.find(provider, model)?.prices.source.split(": ")[1];
const steps = (provider, model, at = NOW, tier?) => catalog.find(provider, model).prices.stepsFor(at, tier);
const table = (provider, model, at = NOW, tier?) => steps(provider, model, at, tier)[0].table;

describe("base URLs", () => {
  test.each([
    ["https://api.openai.com/v1", "openai"],
    ["https://API.anthropic.com:443", "anthropic"],
    ["https://acme.openai.azure.com/openai/v1", "azure"],
    ["https://generativelanguage.googleapis.com/v1beta", "google"],
    ["https://us-central1-aiplatform.googleapis.com/v1", "google"],
    ["https://bedrock-runtime.eu-west-1.amazonaws.com/openai/v1", "aws"],
    ["https://openrouter.ai/api/v1", "openrouter"],
    ["https://api.moonshot.ai/v1", "moonshotai"],
    ["https://router.huggingface.co/groq/v1", "huggingface_groq"],
  ])("%s belongs to %s", (url, id) => {
    expect(catalog.providerAt(url)).toBe(id);
    expect(catalog.providerIds).toContain(id);
  });

  test.each([
    "https://api.openai.com.evil.test/v1",
    "https://api.openai.com@evil.test/v1",
    "https://api.openai.company.test",
    "https://evil.test/x.googleapis.com/",
    "https://evil.test/?x.googleapis.com",
    "https://localhost/x.openai.azure.com",
    "https://api.moonshot.evil.test",
    "https://router.huggingface.co/groqish",
    "not a URL",
  ])("%s belongs to nobody", (url) => {
    expect(catalog.providerAt(url)).toBeUndefined();
  });
});

describe("names", () => {
  test.each([
    ["anthropic", "claude-sonnet-4-5-20250929", "anthropic/claude-sonnet-4-5"],
    ["anthropic", "claude-3-5-haiku-20241022", "anthropic/claude-3-5-haiku-latest"],
    ["openai", "GPT-5-mini", "openai/gpt-5-mini"],
    ["openai", "gpt-5-chat-latest", "openai/gpt-5"],
    ["openai", "gpt-4o-2024-08-06", "openai/gpt-4o"],
    ["openai", "gpt-4o-2024-05-13", "openai/gpt-4o-2024-05-13"],
    ["openai", "computer-use-preview-2025-03-11", "openai/computer-use"],
    ["openai", "ft:gpt-4o-mini-2024-07-18:acme::abc123", "openai/ft:gpt-4o-mini"],
    ["azure", "gpt-4o-mini-2024-07-18.ft-0a1b", "openai/gpt-4o-mini-2024-07-18.ft-"],
    ["azure", "o4-mini", "azure/o4-mini"],
    ["azure", "gpt-5", "openai/gpt-5"],
    ["google", "models/gemini-2.5-flash", "google/gemini-2.5-flash"],
    ["google", "gemini-2.0-flash-001", "google/gemini-2.0-flash"],
    ["google", "gemini-2.5-pro-preview-06-05", "google/gemini-2.5-pro"],
    ["google", "claude-opus-4-1@20250805", "google/claude-4-opus"],
    ["google", "claude-3-5-sonnet-v2@20241022", "google/claude-3-5-sonnet"],
    ["google", "claude-haiku-4-5@20251001", "anthropic/claude-haiku-4-5"],
    ["aws", "eu.anthropic.claude-opus-4-5-20251101-v1:0", "aws/regional.anthropic.claude-opus-4-5-v1:0"],
    ["aws", "global.anthropic.claude-opus-4-5-20251101-v1:0", "aws/global.anthropic.claude-opus-4-5-v1:0"],
    [
      "aws",
      "arn:aws:bedrock:us-east-1:1:inference-profile/us.amazon.nova-pro-v1:0",
      "aws/amazon.nova-pro-v1:0",
    ],
    ["mistral", "magistral-small-2509", "mistral/magistral-small"],
    ["openrouter", "anthropic/claude-sonnet-4.5", "openrouter/anthropic/claude-sonnet-4.5"],
  ])("%s finds %s", (provider, model, listed) => {
    expect(listedAs(provider, model)).toBe(listed);
  });

  test.each([
    ["anthropic", "claude-sonnet-4-5-fake"],
    ["anthropic", "claude-sonnet-4-5-20259999"],
    ["anthropic", "claude-sonnet-4-5-20250929-latest"],
    ["anthropic", "claude-sonnet-4-50"],
    ["anthropic", "gpt-5"],
    ["openai", "gpt-5-mini-turbo"],
    ["openai", "gpt-5-nano-pro"],
    ["openai", "gpt-4o-2031-01-01"],
    ["openai", "ft:gpt-4-0613:acme::abc123"],
    ["openai", "ft:gpt-4.1-2025-04-14:acme::abc123"],
    ["openai", ""],
    ["openai", "constructor"],
    ["azure", "o4-mini-deep-research"],
    ["google", "gemini-2.5-pro-ultra"],
    ["aws", "mars.amazon.nova-pro-v1:0"],
    ["aws", "amazon.nova-pro-v2:0"],
    ["openrouter", "anthropic/claude-sonnet-4.5:online"],
    ["openrouter", "anthropic/claude-sonnet-4.5:nitro"],
    ["openrouter", "anthropic/claude-sonnet-4.5:free"],
    ["nobody", "gpt-5"],
  ])("%s does not know %j", (provider, model) => {
    expect(catalog.find(provider, model)).toBeUndefined();
  });

  test("a model comes with its context window and the pinned catalog's version", () => {
    const manifest = new URL("../package.json", import.meta.url);
    const version = JSON.parse(readFileSync(manifest, "utf8")).dependencies["@pydantic/genai-prices"];
    const { prices, contextWindow } = catalog.find("openai", "gpt-4o");
    expect(prices.source).toBe(`genai-prices ${version}: openai/gpt-4o`);
    expect(contextWindow).toBe(128_000);
  });
});

describe("rates", () => {
  test.each([
    ["github-copilot", "gpt-4o", "no prices"],
    ["openai", "whisper-1", "hours"],
    ["mistral", "mistral-ocr-latest", "pages"],
    ["groq", "canopylabs/orpheus-v1-english", "characters"],
    ["google", "gemini-embedding-2", "image and video input"],
    ["perplexity", "sonar-deep-research", "reasoning and citations"],
  ])("%s's %s is unknown, not free or cheap: %s", (provider, model) => {
    expect(catalog.find(provider, model)).toBeUndefined();
  });

  test("a free model on OpenRouter costs 0", () => {
    expect(table("openrouter", "deepseek/deepseek-r1:free")).toEqual({ input: "0", output: "0" });
  });

  test("fees are dollars each, and what is not listed is left out", () => {
    expect(table("openai", "gpt-5")).toStrictEqual({
      input: "1.25",
      cacheRead: "0.125",
      output: "10",
      webSearch: "0.01",
      fileSearch: "0.0025",
    });
    expect(table("openai", "text-embedding-3-small")).toStrictEqual({ input: "0.02" });
  });

  test("a long context is a step", () => {
    expect(steps("openai", "gpt-5.4")).toMatchObject([
      { above: -1, table: { input: "2.5", output: "15", webSearch: "0.01" } },
      { above: 272_000, table: { input: "5", output: "22.5", webSearch: "0.01" } },
    ]);
  });

  test("a dated price starts at midnight UTC", () => {
    const cut = Date.parse("2026-08-21T00:00:00Z");
    expect([cut - 1, cut].map((at) => table("openai", "gpt-5.6-sol", at).input)).toEqual(["5", "4"]);
  });

  test("a daily window includes its start and not its end", () => {
    const [start, end] = ["00:30", "16:30"].map((time) => Date.parse(`2026-12-20T${time}:00Z`));
    const inputs = [start - 1, start, end - 1, end].map((at) => table("deepseek", "deepseek-chat", at).input);
    expect(inputs).toEqual(["0.135", "0.27", "0.27", "0.135"]);
  });

  test("a service tier is laid over the usual rates", () => {
    expect(table("openai", "gpt-5", NOW, "flex")).toMatchObject({ input: "0.625", webSearch: "0.01" });
    expect(table("openai", "gpt-5", NOW, "priority").output).toBe("20");
  });

  test("a service tier without rates is unknown", () => {
    expect(steps("openai", "gpt-5", Date.parse("2026-10-11"), "flex")).toBeUndefined();
    expect(steps("openai", "gpt-4o", NOW, "flex")).toBeUndefined();
    expect(steps("openai", "gpt-5", NOW, "batch")).toBeUndefined();
    expect(steps("azure", "gpt-5", NOW, "priority")).toBeUndefined();
  });

  test("the same prices are the very same array", () => {
    for (const tier of ["default", "standard", "auto", "on_demand"]) {
      expect(steps("openai", "gpt-5-2025-08-07", NOW + 1, tier)).toBe(steps("openai", "gpt-5"));
    }
    expect(steps("openai", "gpt-5", NOW, "fast")).toBe(steps("openai", "gpt-5", NOW, "priority"));
  });
});
