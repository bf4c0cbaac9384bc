// Models and tools that run in the test's own process.
import { vi } from "vitest";

export const never = () => new Promise(() => {});

export const tool = (name, run = () => "ok", effect) => ({
  name,
  description: `Does ${name}.`,
  inputSchema: { type: "object" },
  effect,
  call: vi.fn(run),
});

export const read = (name, run) => tool(name, run, "read");

/** A reply that makes these calls. Each is a name, or a name and its arguments. */
export const uses = (...calls) => ({
  text: "",
  toolCalls: calls.map((call) => {
    const [name, args = {}] = [call].flat();
    return { id: "", name, arguments: JSON.stringify(args) };
  }),
});

/** Picks its reply by the length of the history, as a real model would, so that it serves a resumed run too. */
export const scripted = (...replies) =>
  vi.fn(async ({ messages }) => {
    const reply = replies[messages.filter(({ role }) => role === "assistant").length] ?? replies.at(-1);
    return typeof reply === "string" ? { text: reply } : reply;
  });

export const untimed = ({ at: _at, elapsedMs: _elapsedMs, ...event }) => event;

export const typesOf = ({ events }) => events.map((event) => event.type);

export const eventsOf = ({ events }, type) => events.filter((event) => event.type === type);

export const resultsOf = (run) => eventsOf(run, "tool.returned").map(({ text }) => text);
