import { renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { tempFolder } from "./database.ts";

/** A server that is started with `env` has this time of day, until `set` gives it another. */
export function standingClock(start) {
  const file = join(tempFolder(), "clock");
  function set(time) {
    // Renamed into place, or the server could read it half written.
    writeFileSync(`${file}.next`, String(Date.parse(time)));
    renameSync(`${file}.next`, file);
  }
  set(start);
  return {
    set,
    env: { NODE_OPTIONS: `--import=${new URL("clock.js", import.meta.url).href}`, TEST_CLOCK_FILE: file },
  };
}
