// Prometheus's text format. prom-client hashes the labels at each count, which is too slow for every call.
export type Labels = Record<string, string>;
export type Sample = [labels: Labels, value: number, suffix?: string];

/** The gauges for which a sum over workers would mean nothing, by their full names. */
export type Merges = Record<string, "min" | "max">;

export interface Source {
  read: () => string | Promise<string>;
  merges: Merges;
}

export interface Scrape {
  text: string;
  merges: Merges;
}

const escape = (value: string) => value.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n");

export function family(
  type: "counter" | "gauge" | "histogram",
  name: string,
  help: string,
  samples: Sample[],
) {
  const lines = samples.map(([labels, value, suffix = ""]) => {
    const pairs = Object.entries(labels).map(([label, text]) => `${label}="${escape(text)}"`);
    return `tollway_${name}${suffix}${pairs.length > 0 ? `{${pairs.join(",")}}` : ""} ${value}\n`;
  });
  return `# HELP tollway_${name} ${help}\n# TYPE tollway_${name} ${type}\n${lines.join("")}`;
}

const BOUNDS_MS = [
  10,
  50,
  100,
  250,
  500,
  1000,
  2500,
  5000,
  10_000,
  30_000,
  60_000,
  180_000,
  600_000,
  Infinity,
];

export class Durations {
  readonly #counts = new Float64Array(BOUNDS_MS.length);
  #sumMs = 0;

  add(ms: number): void {
    let at = 0;
    while (ms > (BOUNDS_MS[at] as number)) at++;
    (this.#counts[at] as number)++;
    this.#sumMs += ms;
  }

  samples(labels: Labels): Sample[] {
    let count = 0;
    const buckets = BOUNDS_MS.map((ms, at): Sample => {
      count += this.#counts[at] as number;
      return [{ ...labels, le: ms === Infinity ? "+Inf" : String(ms / 1000) }, count, "_bucket"];
    });
    return count === 0 ? [] : [...buckets, [labels, this.#sumMs / 1000, "_sum"], [labels, count, "_count"]];
  }
}

/** Gauges whose names say that they are counters. Each is the sum of another metric. */
const MISNAMED = ["handles", "requests", "resources"].map((what) => `nodejs_active_${what}_total`);

export async function watchProcess(): Promise<Source> {
  const { collectDefaultMetrics, Registry } = (await import("prom-client")).default;
  const register = new Registry();
  collectDefaultMetrics({ register });
  for (const name of MISNAMED) register.removeSingleMetric(name);
  const merges: Merges = {};
  for (const { name, aggregator } of register.getMetricsAsArray()) {
    // prom-client would omit the start time, and average the percentiles of lag. The worst of those says more.
    if (aggregator !== "sum") merges[name] = aggregator === "min" || aggregator === "omit" ? "min" : "max";
  }
  return { read: () => register.metrics(), merges };
}
