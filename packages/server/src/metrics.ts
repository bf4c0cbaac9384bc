import type { Entry } from "@tollway/ledger";
import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from "prom-client";

type CallLabels = Record<"kind" | "name" | "provider", string>;

const TOKEN_TYPES = ["input", "cacheRead", "cacheWrite", "output"] as const;

/** Behind a wildcard a caller chooses the name, so past this many, names share one label. */
const MAX_NAMES = 1000;

export class Metrics {
  readonly #names = new Set<string>();
  readonly registry = new Registry();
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
    registers: [this.registry],
  });

  constructor() {
    collectDefaultMetrics({ register: this.registry });
  }

  gauge(name: string, help: string, read: () => number): void {
    const gauge: Gauge = new Gauge({
      name: `tollway_${name}`,
      help,
      registers: [],
      collect: () => gauge.set(read()),
    });
    this.registry.registerMetric(gauge);
  }

  countEntry({ description, outcome, ...entry }: Entry): void {
    const { kind, provider } = description;
    if (this.#names.size < MAX_NAMES) this.#names.add(description.name);
    const name = this.#names.has(description.name) ? description.name : "other";
    const labels: CallLabels = { kind, name, provider };
    this.#calls.inc({ kind, name, provider, status: outcome.status });
    this.#duration.observe(labels, Math.max(0, entry.endedAtMs - entry.startedAtMs) / 1000);
    for (const type of TOKEN_TYPES) {
      if (outcome.usage[type] > 0) this.#tokens.inc({ name, provider, type }, outcome.usage[type]);
    }
    // Floats will do for a graph. Bills come from the ledger.
    const amounts = { cost: entry.costNanos, charge: entry.chargeNanos, absorbed: entry.absorbedNanos };
    for (const [type, nanos] of Object.entries(amounts)) {
      if (nanos > 0n) this.#dollars.inc({ kind, name, provider, type }, Number(nanos) / 1e9);
    }
  }

  countRefusal(code: string): void {
    this.#refusals.inc({ code });
  }

  #counter(name: string, help: string, labelNames: string[]): Counter {
    return new Counter({ name: `tollway_${name}`, help, labelNames, registers: [this.registry] });
  }
}
