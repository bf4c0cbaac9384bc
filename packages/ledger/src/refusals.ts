import { formatAmount, TollwayError } from "@tollway/base";
import { type Meter, roomOn } from "./counters.ts";
import { MAX_CALL_NANOS } from "./decide.ts";
import { resetTime } from "./windows.ts";

const periodNames = { hour: "hourly", day: "daily", week: "weekly", month: "monthly", total: "total" };

const dollars = (nanos: bigint) => `$${formatAmount(nanos)}`;

const budgetName = ({ budget }: Meter) =>
  `The ${budget.per}'s ${periodNames[budget.period]} budget of ${dollars(budget.limitNanos)}`;

export function budgetExhausted(meter: Meter, neededNanos: bigint): TollwayError {
  const resetsAt = resetTime(meter.counter);
  return new TollwayError(
    "budget_exhausted",
    `${budgetName(meter)} has ${dollars(roomOn(meter).leftNanos)} left, and this call needs at least ` +
      `${dollars(neededNanos)}. ${resetsAt ? `It resets at ${resetsAt}.` : "It never resets."}`,
  );
}

export const budgetBusy = (meter: Meter): TollwayError =>
  new TollwayError(
    "budget_busy",
    `${budgetName(meter)} is held by calls that are still running. Try again shortly, or ask for less output.`,
    { retryAfterSeconds: 1 },
  );

export const ledgerUnavailable = (): TollwayError =>
  new TollwayError(
    "unavailable",
    "Tollway cannot write to its ledger, so the call was not made and nothing was charged. Try again shortly.",
    { retryAfterSeconds: 1 },
  );

export const shuttingDown = (): TollwayError =>
  new TollwayError("unavailable", "Tollway is shutting down. Try again.", { retryAfterSeconds: 1 });

export const callerLeft = (): TollwayError =>
  new TollwayError("invalid_request", "The client left before the call was made.");

export const tooDear = (): TollwayError =>
  new TollwayError(
    "invalid_request",
    `One call may not hold more than ${dollars(MAX_CALL_NANOS)}. Ask for less output.`,
  );
