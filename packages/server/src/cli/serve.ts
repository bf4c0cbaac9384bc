import { loadConfig } from "../config/load.ts";
import { startServer } from "../server.ts";
import { stopSignals } from "./signals.ts";
import { tuneV8UnderLoad } from "./tune-v8.ts";

export async function serve(file: string): Promise<void> {
  tuneV8UnderLoad();
  const server = await startServer(loadConfig(file));
  const { first, second } = stopSignals();
  // Most likely a tool module's. Ending the process for it would interrupt every tenant's calls.
  process.on("unhandledRejection", (error) =>
    server.log.error({ err: error }, "A promise was rejected and not handled"),
  );
  await first;
  if (!(await server.stop(second))) process.exitCode = 1;
}
