import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { ROOT } from "./tollway.ts";

/** Test data that is kept outside the repository. */
export function sharedPath(name) {
  const path = resolve(ROOT, process.env.TOLLWAY_TEST_SHARED || "../shared", name);
  if (!existsSync(path))
    throw new Error(`${path} is missing. Set TOLLWAY_TEST_SHARED to the folder with ${name}.`);
  return path;
}
