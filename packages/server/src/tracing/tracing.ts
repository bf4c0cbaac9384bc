// All of tracing that is loaded while it is off.
import type { Log } from "@tollway/base";
import type { TracingConfig } from "./config.ts";
import type { Tracers } from "./tracers.ts";

/** Lives as long as the process, so a span can begin under one config and end under the next. */
export class Tracing {
  readonly #log: Log;
  #tracers: Tracers | undefined;

  constructor(log: Log) {
    this.#log = log;
  }

  /** Changes nothing until `reconfigure`. */
  async tracersFor(config: TracingConfig | undefined): Promise<Tracers | undefined> {
    if (!config) return undefined;
    const { createTracers } = await import("./tracers.ts");
    return (this.#tracers ??= createTracers(this.#log));
  }

  reconfigure(config: TracingConfig | undefined): void {
    this.#tracers?.recorder.reconfigure(config);
  }

  async close(): Promise<void> {
    await this.#tracers?.recorder.close();
  }
}
