// What a test starts ends with that test, unless the file's tests share it.
import { afterAll, beforeAll, onTestFinished } from "vitest";

let endsOfShared;

/** As with `onTestFinished`, the last one given runs first. */
export function onEnd(end) {
  if (endsOfShared) endsOfShared.unshift(end);
  else onTestFinished(end);
}

/**
 * Calls `start` once for the file or `describe` around it, and returns a function that gives each test the result.
 * A test must then work in any order: see a server's `newTenant` and `fromNow`, and `sharedGateway`.
 */
export function sharedByTests(start) {
  const ends = [];
  let shared;
  beforeAll(async () => {
    endsOfShared = ends;
    try {
      shared = await start();
    } finally {
      endsOfShared = undefined;
    }
  });
  afterAll(async () => {
    for (const end of ends) await end();
  });
  return () => shared;
}
