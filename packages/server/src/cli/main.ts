import { TollwayError } from "@tollway/base";
import { UserError } from "../user-error.ts";
import { program } from "./program.ts";

export async function main(): Promise<never> {
  // A closed pipe, or a full disk under the log, must not take calls down with it.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

  try {
    await program.parseAsync();
  } catch (error) {
    console.error(error instanceof UserError || error instanceof TollwayError ? error.message : error);
    process.exitCode = 1;
  }

  // A tool module may have left a timer or a socket open, so the process is ended once its output is out.
  await Promise.all(
    [process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write("", done))),
  );
  process.exit();
}
