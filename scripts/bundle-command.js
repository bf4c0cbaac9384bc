// Bundles the compiled command and compiles it to bytecode: most of a start would go to finding, reading and
// compiling some 800 files. What is imported lazily stays a file of its own. The libraries are not bundled.
import fs from "node:fs";
import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { build } from "rolldown";
import { Visitor } from "rolldown/utils";
import { bytecodeFile, compileChunk } from "../dist/server/src/chunks.js";

const FOLDER = "dist/server/bundle";
/** Native code, large data, and what is seldom loaded. */
const NOT_BUNDLED =
  /^(@photostructure\/sqlite|gpt-tokenizer|quickjs-wasi|oidc-provider|pg-native|pg-cloudflare)(\/|$)/;

const isOwn = (file) => file.startsWith(path.resolve("dist"));

/** Workers, child processes and pages are found relative to the file that names them. */
const keepOwnUrls = {
  name: "keep-own-urls",
  transform(code, file) {
    if (!isOwn(file)) return null;
    const original = path.relative(FOLDER, file).replaceAll(path.sep, "/");
    return code.replaceAll("import.meta.url", `new URL("${original}", import.meta.url).href`);
  },
};

/** See server/src/chunks.ts. */
const importThroughLoader = {
  name: "import-through-loader",
  renderChunk(code) {
    if (!code.includes("import(")) return null;
    const starts = [];
    new Visitor({ ImportExpression: ({ start }) => starts.unshift(start) }).visit(this.parse(code));
    for (const at of starts) code = `${code.slice(0, at)}importModule${code.slice(at + "import".length)}`;
    return code;
  },
};

/** Of every function, where V8 would wait for each one's first call. */
function writeBytecode(names) {
  setFlagsFromString("--no-lazy");
  const scripts = names.map((name) => compileChunk(name));
  // Bytecode is accepted only under the flags that it was saved with.
  setFlagsFromString("--lazy");
  scripts.forEach((script, at) => fs.writeFileSync(bytecodeFile(names[at]), script.createCachedData()));
}

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
  const files = fs.readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => fs.readFileSync(path.join(folder, file), "utf8").trim());
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}

const { output } = await build({
  input: "dist/server/src/cli/main.js",
  platform: "node",
  external: NOT_BUNDLED,
  plugins: [keepOwnUrls, importThroughLoader],
  output: {
    dir: FOLDER,
    format: "cjs",
    strict: true,
    entryFileNames: "main.cjs",
    chunkFileNames: "[name]-[hash].cjs",
    comments: false,
  },
});
writeBytecode(output.map(({ fileName }) => fileName));

const packageOf = (file) => /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0] ?? [];
const others = output.flatMap(({ moduleIds = [] }) => moduleIds).filter((file) => !isOwn(file));
const notices = [...new Set(others.flatMap(packageOf))].map(noticeOf).sort();
fs.writeFileSync(`${FOLDER}/LICENSES.txt`, `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
