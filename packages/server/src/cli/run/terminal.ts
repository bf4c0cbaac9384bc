import { createInterface } from "node:readline/promises";
import { setTimeout as sleep } from "node:timers/promises";

const DRAIN_MS = 50;

export const hasTerminal = (): boolean => process.stdin.isTTY && process.stderr.isTTY;

/** Reads one line. It rejects when `signal` aborts, and Ctrl-C or Ctrl-D calls `interrupt`, which must abort it. */
export async function readLine(prompt: string, signal: AbortSignal, interrupt: () => void): Promise<string> {
  const { stdin, stderr } = process;
  // What was typed before the question was shown is no answer to it.
  const discard = (bytes: Buffer) => bytes.includes("\x03") && interrupt();
  stdin.setRawMode(true).on("data", discard).resume();
  await sleep(DRAIN_MS);
  // A busy process can wake from that sleep before it has looked at its input.
  await sleep(1);
  stdin.off("data", discard);

  const reader = createInterface({ input: stdin, output: stderr, terminal: true });
  reader.on("SIGINT", interrupt).on("close", interrupt);
  try {
    return (await reader.question(prompt, { signal })).trim();
  } finally {
    reader.off("close", interrupt).close();
  }
}
