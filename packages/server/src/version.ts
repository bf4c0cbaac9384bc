import { createRequire } from "node:module";

// The root is equally far from this file in the source and in the build.
export const { version } = createRequire(import.meta.url)("../../../package.json") as { version: string };
