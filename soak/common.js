import { createHash } from "node:crypto";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

/** The same names always give the same choices. */
export function seeded(...names) {
  let state = (createHash("sha256").update(names.join(" ")).digest().readUInt32LE() % 2_147_483_646) + 1;
  const below = (bound) => (state = (state * 48_271) % 2_147_483_647) % bound;
  return {
    below,
    oneOf: (list) => list[below(list.length)],
    /** A key of `weights`, as often as its value says. */
    weighted(weights) {
      let left = below(Object.values(weights).reduce((sum, weight) => sum + weight));
      return Object.keys(weights).find((key) => (left -= weights[key]) < 0);
    },
  };
}

/** Resolves with the first truthy answer. The deadline only ends a trial that hangs. */
export async function until(what, look, everyMs = 50) {
  const deadline = performance.now() + 90_000;
  for (;;) {
    const answer = await look();
    if (answer) return answer;
    if (performance.now() > deadline) throw new Error(`Gave up waiting for ${what}.`);
    await sleep(everyMs);
  }
}

export async function listen(server) {
  await once(server.listen({ port: 0, host: "127.0.0.1", backlog: 2048 }), "listening");
  return server.address().port;
}

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

export class Counts extends Map {
  add(name, count = 1) {
    this.set(name, (this.get(name) ?? 0) + count);
  }

  toString() {
    const largestFirst = [...this].sort(([, a], [, b]) => b - a);
    return (
      largestFirst.map(([name, count]) => `${name} ${count.toLocaleString("en-US")}`).join(", ") || "none"
    );
  }
}
