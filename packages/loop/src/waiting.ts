// The two ways in which a person's word reaches a run: given on resuming, or awaited in this process.
import { untilAborted } from "./deadline.ts";
import type { Wait } from "./events.ts";
import type { Run } from "./run.ts";
import type { State } from "./state.ts";
import { copyOf } from "./values.ts";

export const waitsOf = (state: State): Wait[] =>
  state.steps.at(-1)?.calls.flatMap(({ wait }) => wait ?? []) ?? [];

/** Only a question takes an answer. An approval is the server's to give, when the call is repeated. */
async function answer(run: Run, { step, id, name, approval }: Wait, text: unknown) {
  if (approval || typeof text !== "string") return false;
  await run.record({ type: "tool.returned", step, id, name, text, isError: false });
  return true;
}

export async function takeAnswers(run: Run): Promise<void> {
  for (const wait of waitsOf(run.state)) await answer(run, wait, run.options.answers?.[wait.id]);
}

/**
 * Offers `onWait` each wait that is not in `asked`, until one moves on, and gives its call's id.
 * That call goes first, or its approval could expire while a person thinks about the next.
 */
export async function waitForPerson(run: Run, asked: Set<string>): Promise<string | undefined> {
  const { onWait } = run.options;
  for (const wait of waitsOf(run.state)) {
    const key = `${wait.id} ${wait.approval?.id}`;
    if (!onWait || asked.has(key)) continue;
    asked.add(key);

    const hear = async (signal: AbortSignal) => {
      const reply = await onWait(copyOf(wait), { signal });
      const tool = run.tools.find(({ name }) => name === wait.name);
      if (wait.approval && reply !== false) await tool?.awaitApproval?.(wait.approval, signal);
      return reply;
    };
    const reply = await run.clock.without(() => untilAborted(hear, run.signal));
    if (wait.approval ? reply !== false : await answer(run, wait, reply)) return wait.id;
  }
  return undefined;
}
