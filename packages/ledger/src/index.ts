export { type Demand, NO_TOKENS, type Outcome } from "./calls.ts";
export { type Entry, showEntry, type ShownEntry } from "./entries.ts";
export type { Hold } from "./hold.ts";
export { Ledger } from "./ledger.ts";
export { MAX_TOKENS, NO_USAGE, Rates, type RateTable, tokenRates, type Usage } from "./rates.ts";
export { ledgerRoutes } from "./routes.ts";
export { ledgerSchema } from "./schema.ts";
export { type Standing, standingOf } from "./standing.ts";
export { type Verification } from "./verify.ts";
