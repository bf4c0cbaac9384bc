import { calcPrice, waitForUpdate } from "@pydantic/genai-prices";
import { expect, test } from "vitest";
import { loadCatalog } from "../src/prices/catalog.ts";

const catalog = await loadCatalog();
const providers = await waitForUpdate();

const literals = (rule) =>
  (rule.or ?? rule.and)?.flatMap(literals) ?? (rule.regex ? [] : Object.values(rule));

// Some ids, such as Bedrock's "regional." ones, are only labels, so a model is sought by each of its names.
// A fine-tune's name is listed only as far as its year, and needs the rest of a date.
const models = providers.flatMap(({ id: providerId, models: listed }) =>
  listed.map((model) => {
    const name = [model.id, ...literals(model.match)]
      .flatMap((literal) => [literal, `${literal}08-06`])
      .find((each) => catalog.find(providerId, each)?.prices.source.endsWith(` ${providerId}/${model.id}`));
    return { providerId, model, name, prices: name && catalog.find(providerId, name).prices };
  }),
);
const found = models.filter(({ prices }) => prices);

let seed = 20_261_220;
function below(bound) {
  seed = (seed * 48_271) % 2_147_483_647;
  return Math.floor((seed / 2_147_483_647) * bound);
}

const TIERS = [undefined, "default", "flex", "priority", "fast"];
const FROM_MS = Date.parse("2025-01-01");
const LATER_MS = Date.parse("2027-06-01");

/** Counts that do not overlap. The input, of all kinds together, comes to `inputTokens`. */
function randomUsage(table, inputTokens) {
  const part = () => below(inputTokens / 5);
  const parts = {
    cacheRead: part(),
    cacheWrite: part(),
    cacheWrite1h: part(),
    inputAudio: part(),
    cacheReadAudio: table.cacheReadAudio ? part() : 0,
  };
  return {
    ...parts,
    input: Object.values(parts).reduce((rest, count) => rest - count, inputTokens),
    output: below(50_000),
    outputAudio: below(5000),
    outputImage: below(5000),
    webSearch: below(5),
    fileSearch: below(5),
  };
}

const PARENTS = {
  cacheRead: "input",
  cacheWrite: "input",
  cacheWrite1h: "cacheWrite",
  inputAudio: "input",
  outputAudio: "output",
  outputImage: "output",
};
const rateOf = (table, kind) => Number(table[kind] ?? (PARENTS[kind] ? rateOf(table, PARENTS[kind]) : 0));

function ourPrice(table, usage) {
  return Object.entries(usage).reduce(
    (sum, [kind, count]) => sum + (count * rateOf(table, kind)) / (kind.endsWith("Search") ? 1 : 1e6),
    rateOf(table, "call"),
  );
}

/** In the library, each count includes the more specific ones. */
const libraryUsage = (usage, inputTokens) => ({
  input_tokens: inputTokens,
  cache_read_tokens: usage.cacheRead + usage.cacheReadAudio,
  cache_write_tokens: usage.cacheWrite + usage.cacheWrite1h,
  cache_write_1h_tokens: usage.cacheWrite1h,
  input_audio_tokens: usage.inputAudio + usage.cacheReadAudio,
  cache_audio_read_tokens: usage.cacheReadAudio,
  output_tokens: usage.output + usage.outputAudio + usage.outputImage,
  output_audio_tokens: usage.outputAudio,
  output_image_tokens: usage.outputImage,
  web_searches: usage.webSearch,
  storage_searches: usage.fileSearch,
});

function expectSamePrice({ providerId, name, prices }, atMs, tier, inputTokens) {
  const { table } = prices.stepsFor(atMs, tier).findLast(({ above }) => inputTokens > above);
  const usage = randomUsage(table, inputTokens);
  const { total_price } = calcPrice(libraryUsage(usage, inputTokens), name, {
    providerId,
    timestamp: new Date(atMs),
    priceContext: tier && { service_tier: tier },
  });
  const label = `${prices.source} at ${atMs} in ${tier} with ${inputTokens} tokens`;
  expect(ourPrice(table, usage), label).toBeCloseTo(total_price, 9);
}

test("nearly every model is found", () => {
  const unknown = models.filter(({ prices }) => !prices);
  const unpriced = unknown.filter(({ model }) => Object.keys(model.prices).length === 0);
  expect({ found: found.length, unknown: unknown.length, unpriced: unpriced.length }).toEqual({
    found: 1755,
    unknown: 53,
    unpriced: 21,
  });
});

test("prices agree with the library's for random usages, times and tiers", () => {
  for (const entry of found) {
    const rounds = Array.isArray(entry.model.prices) || entry.model.price_variants ? 30 : 2;
    for (let round = 0; round < rounds; round++) {
      const atMs = FROM_MS + below(LATER_MS - FROM_MS);
      for (const tier of TIERS.filter((each) => entry.prices.stepsFor(atMs, each))) {
        expectSamePrice(entry, atMs, tier, below(600_000));
      }
    }
  }
});

test("prices agree on both sides of every long-context boundary", () => {
  const boundaries = found.flatMap((entry) =>
    TIERS.flatMap((tier) =>
      (entry.prices.stepsFor(LATER_MS, tier) ?? []).slice(1).map(({ above }) => ({ entry, tier, above })),
    ),
  );
  expect(boundaries.length).toBeGreaterThan(100);
  for (const { entry, tier, above } of boundaries) {
    expectSamePrice(entry, LATER_MS, tier, above);
    expectSamePrice(entry, LATER_MS, tier, above + 1);
  }
});

test("a model has rates for exactly the service tiers that the catalog lists", () => {
  for (const { model, prices } of found) {
    for (const tier of ["flex", "priority", "fast"]) {
      const listed = (model.price_variants ?? []).some(({ when }) => when.service_tier === tier);
      expect(prices.stepsFor(LATER_MS, tier) !== undefined, `${prices.source} in ${tier}`).toBe(listed);
    }
  }
});

test("every rate is a plain decimal with at most 12 places", () => {
  const times = Array.from({ length: 60 }, () => FROM_MS + below(LATER_MS - FROM_MS));
  const lists = found.flatMap(({ prices }) =>
    times.flatMap((at) => TIERS.map((tier) => prices.stepsFor(at, tier))),
  );
  const rates = [...new Set(lists)].flatMap((steps = []) =>
    steps.flatMap(({ table }) => Object.values(table)),
  );
  expect(rates.filter((rate) => !/^(0|[1-9]\d*)(\.\d{0,11}[1-9])?$/.test(rate))).toEqual([]);
});
