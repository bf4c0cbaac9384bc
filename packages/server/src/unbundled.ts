// The command, file by file: for debugging, and for tests that reach into a module of the running server.
import { main } from "./cli/main.ts";

await main();
