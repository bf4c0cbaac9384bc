import type { Step } from "./state.ts";
import { isObject, parseObject } from "./values.ts";

const signatures = new WeakMap<Step, string>();

/** Whether some step has come out the same `repeats` times with nothing new between, as in AAA or ABABAB. */
export function hasStalled(finishedSteps: readonly Step[], repeats: number): boolean {
  const seen = new Set<string>();
  const sinceNews = new Map<string, number>();
  let count = 0;
  for (const step of finishedSteps) {
    const signature = signatures.get(step) ?? signatureOf(step);
    signatures.set(step, signature);
    if (!seen.has(signature)) sinceNews.clear();
    seen.add(signature);
    count = (sinceNews.get(signature) ?? 0) + 1;
    sinceNews.set(signature, count);
  }
  return count >= repeats;
}

/** The actions and their results. Ids, the order of keys and the words around a call make no difference. */
function signatureOf({ reply, calls, complaint }: Step): string {
  const actions = calls.map(({ name, arguments: args, result }) => [
    name,
    parseObject(args) ?? args,
    result?.text,
    result?.images,
  ]);
  return JSON.stringify(calls.length > 0 ? actions : [reply.text, complaint], (_key, value: unknown) =>
    isObject(value) ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1))) : value,
  );
}
