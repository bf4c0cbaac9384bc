import { setFlagsFromString } from "node:v8";
import { loadConfig } from "../config/load.ts";
import { startServer } from "../server.ts";
import { stopSignals } from "./signals.ts";

export async function serve(file: string): Promise<void> {
  // A batch of calls outlives a collection together, so V8 takes their objects for long-lived ones and
  // allocates later calls' in the old generation. Without that guess, a tenth as much is promoted.
  setFlagsFromString("--no-allocation-site-pretenuring");
  const server = await startServer(loadConfig(file));
  const { first, second } = stopSignals();
  // Most likely a tool module's. Ending the process for it would interrupt every tenant's calls.
  process.on("unhandledRejection", (error) =>
    server.log.error({ err: error }, "A promise was rejected and not handled"),
  );
  await first;
  if (!(await server.stop(second))) process.exitCode = 1;
}
