// The table of endings: what a call is charged for, given how it went.
import { NO_USAGE, type Outcome, type Usage } from "@tollway/ledger";
import type { ReplyMeter } from "../dialects/dialect.ts";
import type { InputSize } from "../dialects/prompt.ts";

export type Ending =
  /** The provider answered with an error, or never answered. */
  | "refused"
  /** The reply arrived to its end. */
  | "finished"
  /** A stream stopped short, by the provider's fault or Tollway's. */
  | "broke"
  /** The client left a stream, and the provider was cut off. */
  | "aborted"
  /** The client left before there was a connection, so the provider saw nothing. */
  | "unsent"
  /** Tollway gave up on a call of which the client had seen nothing. */
  | "interrupted";

async function estimate(meter: ReplyMeter, input: Omit<InputSize, "bound">): Promise<Usage> {
  const output = await meter.output.count();
  // A running total knows the input exactly, and may have seen output that was never sent.
  if (meter.usage) return { ...meter.usage, output: Math.max(meter.usage.output, output) };
  const counted = await input.count().catch(() => undefined);
  return { ...NO_USAGE, input: counted?.expected ?? input.likely, output };
}

/** Never rejects, since a hold is waiting for it. */
export async function outcomeOf(
  ending: Ending,
  clientLeft: boolean,
  meter: ReplyMeter,
  input: Omit<InputSize, "bound">,
): Promise<Outcome> {
  if (ending === "unsent") return { status: "cancelled", usage: NO_USAGE, estimated: false };
  if (ending === "interrupted")
    return { status: "interrupted", usage: { ...NO_USAGE, input: input.likely }, estimated: true };
  // An error before any output is a refusal that happened to come with a 200.
  if (ending === "refused" || (meter.failure !== undefined && meter.output.isEmpty && !meter.usage)) {
    return { status: "error", usage: NO_USAGE, estimated: false };
  }

  const succeeded = ending === "finished" && meter.failure === undefined;
  const status = clientLeft ? "cancelled" : succeeded ? "ok" : "error";
  if (meter.usage && (meter.usageIsFinal || (succeeded && !meter.usageIsStale)))
    return { status, usage: meter.usage, estimated: false };
  return { status, usage: await estimate(meter, input), estimated: true };
}
