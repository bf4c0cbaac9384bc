import { type ErrorCode, LastHour } from "@tollway/base";
import type { Entry } from "@tollway/ledger";
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";

/** What one series has counted since the last scrape. Each `inc` hashes its labels, which is too slow for every call. */
interface Tally {
  labels: Record<"kind" | "name" | "provider", string>;
  calls: Record<string, number>;
  tokens: Record<"input" | "cacheRead" | "cacheWrite" | "output", number>;
  nanos: Record<"cost" | "charge" | "absorbed", bigint>;
}

const emptyTally = (labels: Tally["labels"]): Tally => ({
  labels,
  calls: {},
  tokens: { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 },
  nanos: { cost: 0n, charge: 0n, absorbed: 0n },
});

/** Behind a wildcard a caller chooses the name, as a tenant does for its own models, so past this many, names share one label. */
const MAX_NAMES = 1000;

export class Metrics {
  readonly recentCalls = new LastHour<Entry["outcome"]["status"]>();
  readonly recentRefusals = new LastHour<ErrorCode>();
  /** What /metrics answers. A worker puts the figures of all workers in its place. */
  scrapeAll = () => this.scrape();
  readonly #names = new Set<string>();
  readonly #tallies = new Map<string, Tally>();
  readonly #registry = new Registry();
  readonly #calls = this.#counter("calls_total", "Calls settled", ["kind", "name", "provider", "status"]);
  readonly #tokens = this.#counter("tokens_total", "Tokens metered", ["name", "provider", "type"]);
  readonly #dollars = this.#counter("dollars_total", "Cost, charge and absorbed", [
    "kind",
    "name",
    "provider",
    "type",
  ]);
  readonly #refusals = this.#counter("refusals_total", "Requests that Tollway refused", ["code"]);
  readonly #duration = new Histogram({
    name: "tollway_call_duration_seconds",
    help: "From a call's hold to its end",
    labelNames: ["kind", "name", "provider"],
    buckets: [0.01, 0.05, 0.25, 1, 2.5, 5, 10, 30, 60, 180, 600],
    registers: [this.#registry],
  });

  constructor() {
    collectDefaultMetrics({ register: this.#registry });
  }

  gauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({
      name: `tollway_${name}`,
      help,
      registers: [],
      collect: () => gauge.set(read()),
    });
    this.#registry.registerMetric(gauge);
  }

  countEntry(entry: Entry): void {
    const { description, outcome } = entry;
    const { kind } = description;
    this.recentCalls.count(outcome.status);
    const pair = `${description.name}\n${description.provider}`;
    if (this.#names.size < MAX_NAMES) this.#names.add(pair);
    const { name, provider } = this.#names.has(pair) ? description : { name: "other", provider: "other" };
    const key = `${kind}\n${name}\n${provider}`;
    let tally = this.#tallies.get(key);
    if (!tally) this.#tallies.set(key, (tally = emptyTally({ kind, name, provider })));

    const { labels, calls, tokens, nanos } = tally;
    calls[outcome.status] = (calls[outcome.status] ?? 0) + 1;
    tokens.input += outcome.usage.input;
    tokens.cacheRead += outcome.usage.cacheRead;
    tokens.cacheWrite += outcome.usage.cacheWrite;
    tokens.output += outcome.usage.output;
    nanos.cost += entry.costNanos;
    nanos.charge += entry.chargeNanos;
    nanos.absorbed += entry.absorbedNanos;
    this.#duration.observe(labels, Math.max(0, entry.endedAtMs - entry.startedAtMs) / 1000);
  }

  async scrape(): Promise<{ contentType: string; text: string }> {
    for (const { labels, calls, tokens, nanos } of this.#tallies.values()) {
      const { name, provider } = labels;
      for (const [status, count] of Object.entries(calls)) this.#calls.inc({ ...labels, status }, count);
      for (const [type, count] of Object.entries(tokens))
        if (count > 0) this.#tokens.inc({ name, provider, type }, count);
      // Floats will do for a graph. Bills come from the ledger.
      for (const [type, sum] of Object.entries(nanos))
        if (sum > 0n) this.#dollars.inc({ ...labels, type }, Number(sum) / 1e9);
    }
    this.#tallies.clear();
    return { contentType: this.#registry.contentType, text: await this.#registry.metrics() };
  }

  countRefusal(code: string): void {
    this.#refusals.inc({ code });
  }

  #counter(name: string, help: string, labelNames: string[]): Counter {
    return new Counter({ name: `tollway_${name}`, help, labelNames, registers: [this.#registry] });
  }
}
