// Bundles the compiled command, which then starts in about half the time: most of a start goes to finding and
// reading some 800 files. What is imported lazily stays a file of its own. The libraries are not bundled.
import fs from "node:fs";
import path from "node:path";
import { build } from "rolldown";

const ENTRY = "dist/server/src/bin.js";
/** As deep as the entry, so that one relative path is right from both. */
const CHUNKS = "bundle";
/** Native code, large data, and what is seldom loaded. */
const NOT_BUNDLED =
  /^(@photostructure\/sqlite|gpt-tokenizer|quickjs-wasi|oidc-provider|pg-native|pg-cloudflare)(\/|$)/;

const isOwn = (file) => file.startsWith(path.resolve("dist"));

/** Workers, child processes and pages are found relative to the file that names them. */
const keepOwnUrls = {
  name: "keep-own-urls",
  transform(code, file) {
    if (!isOwn(file)) return null;
    const original = path.relative(path.dirname(ENTRY), file).replaceAll(path.sep, "/");
    const fromBoth = original.startsWith("../") ? original : `../src/${original}`;
    return code.replaceAll("import.meta.url", `new URL("${fromBoth}", import.meta.url).href`);
  },
};

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
  const files = fs.readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => fs.readFileSync(path.join(folder, file), "utf8").trim());
  return [`${name} ${version} (${license})`, ...texts].join("\n\n");
}

// For debugging, and for tests that reach into a module of the running server.
fs.copyFileSync(ENTRY, "dist/server/src/unbundled.js");
const { output } = await build({
  input: ENTRY,
  platform: "node",
  external: NOT_BUNDLED,
  plugins: [keepOwnUrls],
  output: {
    dir: "dist/server",
    entryFileNames: "src/bin.js",
    chunkFileNames: `${CHUNKS}/[name]-[hash].js`,
    comments: false,
  },
});
const packageOf = (file) => /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0] ?? [];
const others = output.flatMap(({ moduleIds = [] }) => moduleIds).filter((file) => !isOwn(file));
const notices = [...new Set(others.flatMap(packageOf))].map(noticeOf).sort();
fs.writeFileSync(`dist/server/${CHUNKS}/LICENSES.txt`, `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
