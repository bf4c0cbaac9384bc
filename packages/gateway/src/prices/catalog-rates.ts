import type { ModelPrice } from "@pydantic/genai-prices";
import type { RateTable } from "@tollway/ledger";
import type { PriceStep } from "./price-list.ts";

const FIELDS = new Map<string, keyof RateTable>([
  ["input_mtok", "input"],
  ["cache_read_mtok", "cacheRead"],
  ["cache_write_mtok", "cacheWrite"],
  ["cache_write_1h_mtok", "cacheWrite1h"],
  ["input_audio_mtok", "inputAudio"],
  ["cache_audio_read_mtok", "cacheReadAudio"],
  ["output_mtok", "output"],
  ["output_audio_mtok", "outputAudio"],
  ["output_image_mtok", "outputImage"],
  ["web_searches_kcount", "webSearch"],
  ["storage_searches_kcount", "fileSearch"],
  ["requests_kcount", "call"],
]);

const DECIMALS = 12;

/** False for no prices, and for any rate that a table cannot say: to drop it would be to charge wrongly. */
export function canMeter(prices: ModelPrice): boolean {
  return prices["input_mtok"] !== undefined && Object.keys(prices).every((key) => FIELDS.has(key));
}

export function stepsOf(prices: ModelPrice): PriceStep[] {
  const starts = Object.values(prices).flatMap((price) =>
    typeof price === "object" ? price.tiers.map(({ start }) => start) : [],
  );
  return [...new Set([-1, ...starts])]
    .toSorted((a, b) => a - b)
    .map((above) => ({ above, table: tableAbove(above, prices) }));
}

function tableAbove(above: number, prices: ModelPrice): RateTable {
  const table: RateTable = {};
  for (const [key, field] of FIELDS) {
    const price = prices[key];
    if (price === undefined) continue;
    const dollars = rateAbove(above, price);
    table[field] = decimal(key.endsWith("_kcount") ? dollars / 1000 : dollars);
  }
  return table;
}

function rateAbove(above: number, price: NonNullable<ModelPrice[string]>): number {
  if (typeof price === "number") return price;
  const ascending = price.tiers.toSorted((a, b) => a.start - b.start);
  return ascending.findLast(({ start }) => start <= above)?.price ?? price.base;
}

/** Rounding also undoes the noise in the catalog's floats. */
function decimal(dollars: number): string {
  return dollars.toFixed(DECIMALS).replace(/\.?0+$/, "");
}
