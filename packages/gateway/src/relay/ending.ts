// The table of endings: what a call is charged for, given how it went.
import { NO_USAGE, type Outcome, type Usage } from "@tollway/ledger";
import type { InputSize, ReplyMeter } from "../dialects/dialect.ts";

export type Ending =
  /** The provider answered with an error status, or never answered. */
  | "refused"
  /** The reply arrived to its end. */
  | "finished"
  /** A stream stopped short, by the provider's fault or Tollway's. */
  | "broke"
  /** The client left a stream, and the provider was cut off. */
  | "aborted"
  /** Tollway gave up on a call of which the client had seen nothing. */
  | "interrupted";

export const NOTHING_USED: Outcome = { status: "error", usage: NO_USAGE, estimated: false };

async function estimate(meter: ReplyMeter, input: InputSize): Promise<Usage> {
  const output = await meter.output.count();
  // A running total knows the input exactly, and may have seen output that was never sent.
  if (meter.usage) return { ...meter.usage, output: Math.max(meter.usage.output, output) };
  return { ...NO_USAGE, input: (await input.count()).expected, output };
}

export async function outcomeOf(
  ending: Ending,
  clientLeft: boolean,
  meter: ReplyMeter,
  input: InputSize,
): Promise<Outcome> {
  if (ending === "refused") return NOTHING_USED;
  if (ending === "interrupted") {
    return { status: "interrupted", usage: { ...NO_USAGE, input: input.likely }, estimated: true };
  }
  // An error before any output is a refusal that happened to come with a 200.
  if (meter.hasFailed && meter.output.isEmpty && !meter.usage) return NOTHING_USED;

  const succeeded = ending === "finished" && !meter.hasFailed;
  const status = clientLeft ? "cancelled" : succeeded ? "ok" : "error";
  if (meter.usage && (succeeded || meter.usageIsFinal))
    return { status, usage: meter.usage, estimated: false };
  return { status, usage: await estimate(meter, input), estimated: true };
}
