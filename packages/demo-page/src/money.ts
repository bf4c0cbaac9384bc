import type { RunEvent } from "@tollway/loop";
import Big from "big.js";

/** Single calls cost fractions of a cent, so two decimals would show nothing. */
export const dollars = (amount: string) => `$${Big(amount).toFixed(4)}`;

export const chargeOf = (events: RunEvent[]) =>
  events.reduce((sum, event) => sum.plus(("charge" in event && event.charge) || 0), Big(0)).toFixed();
