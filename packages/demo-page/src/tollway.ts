// All that the page does with Tollway. It holds no key, only passes from the product's backend.
import { type AgentOptions, type RunEvent, runAgent } from "@tollway/loop";
import { backend, type Workspace } from "./backend.ts";

const INSTRUCTIONS = "You work on diagrams by calling tools. When the job is done, say so in one sentence.";

let meterPass: string | undefined;

/** The credit that is left, in dollars. */
export async function readBalance({ tollwayUrl }: Workspace): Promise<string> {
  const ask = () =>
    fetch(`${tollwayUrl}/v1/me`, {
      headers: { authorization: `Bearer ${meterPass}` },
      signal: AbortSignal.timeout(10_000),
    });
  let response = meterPass ? await ask() : undefined;
  if (!response || response.status === 401) {
    meterPass = await backend.newPass();
    response = await ask();
  }
  const me = (await response.json()) as { funds: { credit: string }; error?: { message: string } };
  if (me.error) throw new Error(me.error.message);
  return me.funds.credit;
}

type Job = Pick<AgentOptions, "goal" | "events" | "signal" | "onEvent" | "onProgress"> & {
  /** The title of the diagram that the person is looking at. */
  shown: string | undefined;
  /** Asks the person whether a destructive call may run. */
  confirm: (question: string, signal: AbortSignal) => Promise<boolean>;
};

/** Runs the loop here in the browser, under a pass of its own. */
export async function work({ tollwayUrl, model }: Workspace, { shown, confirm, ...job }: Job): Promise<void> {
  await runAgent({
    ...job,
    url: tollwayUrl,
    pass: await backend.newPass(),
    model: model.name,
    instructions: shown ? `${INSTRUCTIONS} The person is looking at "${shown}".` : INSTRUCTIONS,
    maxOutputTokens: 4096,
    // When the money is nearly gone, a refusal is better than a reply that is cut off.
    headers: { "x-tollway-min-output": "256" },
    onElicit: async ({ message }, { signal }) =>
      (await confirm(message, signal)) ? { action: "accept", content: {} } : { action: "decline" },
  });
}

/** A run goes on from any start of its events. This is the part before it was refused money. */
export function beforeRefusal(events: RunEvent[]): RunEvent[] {
  const refused = events.find(
    (event) => event.type === "tool.returned" && event.errorCode?.endsWith("_exhausted"),
  );
  const isTheCall = (event: RunEvent) =>
    refused?.type === "tool.returned" && event.type === "tool.called" && event.id === refused.id;
  return events.slice(
    0,
    events.findIndex((event) => isTheCall(event) || event.type === "run.ended"),
  );
}
