// Loaded into the server with --import. Its time of day then stands at whatever the test has written to a file.
import { readFileSync } from "node:fs";

const now = () => Number(readFileSync(process.env.TEST_CLOCK_FILE, "utf8"));

globalThis.Date = new Proxy(Date, {
  construct: (Real, args) => (args.length > 0 ? new Real(...args) : new Real(now())),
  get: (Real, property) => (property === "now" ? now : Reflect.get(Real, property)),
});
