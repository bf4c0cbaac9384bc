// The suite imports globSync, which Node 20 lacks and its server mode never calls. Load this with --import.
import { register } from "node:module";
import { isMainThread } from "node:worker_threads";

const FS = 'export * from "node:fs"; export { default } from "node:fs"; export const globSync = undefined;';

export function resolve(specifier, context, next) {
  if (specifier !== "fs" || !context.parentURL?.includes("/conformance/dist/"))
    return next(specifier, context);
  return { url: `data:text/javascript,${encodeURIComponent(FS)}`, shortCircuit: true };
}

if (isMainThread) register(import.meta.url);
