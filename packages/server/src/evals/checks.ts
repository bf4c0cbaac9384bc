// The declared checks. Each returns its complaints, so none means that it passed.
import { matchesPattern, quote } from "@tollway/base";
import type { RunEvent } from "@tollway/loop";
import { counted, oneLine } from "../cli/print.ts";
import type { CallCheck, TextCheck } from "./schema.ts";

export interface Call {
  tool: string;
  arguments: Record<string, unknown>;
  /** False if it failed, was refused, or still waits. */
  ok: boolean;
}

export function callsIn(events: readonly RunEvent[]): Call[] {
  const calls = new Map<string, Call>();
  for (const event of events) {
    if (event.type !== "tool.called" && event.type !== "tool.returned") continue;
    const key = `${event.step} ${event.id}`;
    const call = calls.get(key) ?? { tool: event.name, arguments: {}, ok: false };
    if (event.type === "tool.called") call.arguments = event.arguments;
    else call.ok = !event.isError;
    calls.set(key, call);
  }
  return [...calls.values()];
}

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** An object may have more keys than are wanted. A list must have the same items, in order. */
function fits(actual: unknown, wanted: unknown): boolean {
  if (Array.isArray(wanted)) {
    const hasLength = Array.isArray(actual) && actual.length === wanted.length;
    return hasLength && wanted.every((item, at) => fits(actual[at], item));
  }
  if (!isObject(wanted)) return actual === wanted;
  return isObject(actual) && Object.entries(wanted).every(([key, value]) => fits(actual[key], value));
}

/** Models often put their JSON in a Markdown fence. */
export function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text.trim().replace(/^```\w*\n([^]*)```$/, "$1"));
  } catch {
    return undefined;
  }
}

export function checkText(subject: string, text: string, check: TextCheck): string[] {
  const { equals, contains = [], excludes = [], matches = [], json } = check;
  const fold = (each: string) => each.normalize().toLowerCase();
  const has = (part: string) => fold(text).includes(fold(part));
  const faults = [
    ...(equals === undefined || text.trim() === equals.trim() ? [] : [`is not ${quote(equals)}`]),
    ...contains.filter((part) => !has(part)).map((part) => `lacks ${quote(part)}`),
    ...excludes.filter(has).map((part) => `has ${quote(part)}`),
    ...matches.filter((each) => !each.test(text.trim())).map((each) => `does not match /${each.source}/`),
    ...(json === undefined || fits(jsonIn(text), json) ? [] : [`does not fit ${JSON.stringify(json)}`]),
  ];
  return faults.length > 0 ? [`${subject} ${faults.join(" and ")}. It is: ${oneLine(text, 200)}`] : [];
}

/** Only a call that worked counts towards `min`, but every try counts towards `max`. */
export function checkCalls(calls: Call[], { tool, arguments: wanted, min, max }: CallCheck): string[] {
  const tried = calls.filter((call) => matchesPattern(tool, call.tool) && fits(call.arguments, wanted));
  const worked = tried.filter(({ ok }) => ok).length;
  const subject = Object.keys(wanted).length > 0 ? `${tool} ${JSON.stringify(wanted)}` : tool;
  if (worked < min) return [`${subject} ran ${counted(worked, "time")}, and should at least ${min}.`];
  if (tried.length <= max) return [];
  return [`${subject} was called ${counted(tried.length, "time")}, and may be at most ${max}.`];
}

export function checkOrder(calls: Call[], order: string[]): string[] {
  const worked = calls.filter(({ ok }) => ok).map(({ tool }) => tool);
  const left = [...order];
  for (const tool of worked) if (left[0] && matchesPattern(left[0], tool)) left.shift();
  if (left.length === 0) return [];
  return [
    `The order should be ${order.join(", ")}. It was: ${oneLine(worked.join(", "), 200) || "no call"}.`,
  ];
}
