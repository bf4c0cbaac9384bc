import type { RateTable } from "@tollway/ledger";

/** What one model costs, from the config or from the catalog. */
export interface PriceList {
  /** Where the rates came from, for `tollway check`. */
  source: string;
  /**
   * The rates at this time, in this service tier (undefined is the usual one), or undefined if they are not
   * known. The same prices give the very same array, so what is worked out from it can be cached by identity.
   */
  stepsFor(atMs: number, tier: string | undefined): PriceStep[] | undefined;
}

/** A call with more input tokens than `above`, cached ones included, is priced whole at the last such step. */
export interface PriceStep {
  /** Ascending. The first step has -1. */
  above: number;
  table: RateTable;
}
