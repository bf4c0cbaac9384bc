// Loads the bundled command with the bytecode that the build compiled. Node 20 has no such cache of its own,
// and lets a program bring one only for scripts, so the chunks are CommonJS.
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { Script } from "node:vm";

// Imported, `node:fs` would load all its streams and promises.
const require = createRequire(import.meta.url);
const { existsSync, readFileSync } = require("node:fs") as typeof import("node:fs");

const FOLDER = join(dirname(fileURLToPath(import.meta.url)), "../bundle");
const modules = new Map<string, { exports: unknown }>();

/** With another Node, or with V8 flags, a chunk is compiled from its source as usual. */
export const bytecodeFile = (name: string) =>
  join(FOLDER, `${name}.${process.version}-${process.platform}-${process.arch}`);

export function compileChunk(name: string, cachedData?: Buffer): Script {
  const filename = join(FOLDER, name);
  const source = readFileSync(filename, "utf8");
  const wrapped = `(function (exports, require, module, __filename, __dirname, importModule) {${source}\n})`;
  return new Script(wrapped, { filename, cachedData });
}

const requireInChunk = (id: string): unknown => (id.startsWith("./") ? loadChunk(id.slice(2)) : require(id));

/** `import()` does not work in a script that comes from bytecode, so the build puts this in its place. */
const importModule = (id: string): Promise<unknown> => import(id);

export function loadChunk(name: string): unknown {
  const loaded = modules.get(name);
  if (loaded) return loaded.exports;
  const bytecode = existsSync(bytecodeFile(name)) ? readFileSync(bytecodeFile(name)) : undefined;
  const run = compileChunk(name, bytecode).runInThisContext() as (...parts: unknown[]) => void;
  const module = { exports: {} };
  // Before it runs, since chunks may require each other.
  modules.set(name, module);
  try {
    run(module.exports, requireInChunk, module, join(FOLDER, name), FOLDER, importModule);
  } catch (error) {
    modules.delete(name);
    throw error;
  }
  return module.exports;
}
