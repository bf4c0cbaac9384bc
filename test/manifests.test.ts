import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { describe, expect, test } from "vitest";
import { ROOT } from "./support/tollway.ts";

/** The siblings that each package may import. `tools`, `loop` and `client` have none, so that each is usable alone. */
const MAY_IMPORT = {
  base: [],
  store: [],
  accounts: ["base", "store"],
  ledger: ["base", "store", "accounts"],
  gateway: ["base", "store", "accounts", "ledger"],
  tools: [],
  loop: [],
  client: [],
  console: ["client"],
  "demo-page": ["loop"],
  runs: ["base", "store", "accounts", "ledger", "loop"],
  server: ["base", "store", "accounts", "ledger", "gateway", "tools", "loop", "runs", "client"],
};

const SCOPE = "@tollway/";
const isSibling = (name) => name.startsWith(SCOPE);
const read = (...path) => readFileSync(join(...path), "utf8");

const root = JSON.parse(read(ROOT, "package.json"));
const packages = readdirSync(join(ROOT, "packages")).map((name) => {
  const folder = join(ROOT, "packages", name);
  return { name, folder, manifest: JSON.parse(read(folder, "package.json")) };
});

/** Static, dynamic and type imports, and re-exports. */
function importsUnder(folder) {
  const files = readdirSync(folder, { recursive: true }).filter((name) => /\.[cm]?[jt]sx?$/.test(name));
  return files.flatMap((name) => {
    const found = read(folder, name).matchAll(/\b(?:from |import |import\(\s*|require\(\s*)"([^"\n]+)"/g);
    return [...found].map(([, target]) => ({ file: join(folder, name), target }));
  });
}

test("the root depends on what its packages do, at the same versions", () => {
  const listed = ({ dependencies = {} }) => Object.entries(dependencies).map((entry) => entry.join("@"));
  // Those of the web pages are bundled into them.
  const unbundled = packages.filter(({ name }) => !["console", "demo-page"].includes(name));
  const needed = unbundled.flatMap(({ manifest }) => listed(manifest)).filter((name) => !isSibling(name));

  expect(new Set(listed(root))).toEqual(new Set(needed));
});

test("every version is exact", () => {
  const all = [root, ...packages.map(({ manifest }) => manifest)].flatMap((manifest) =>
    Object.entries({ ...manifest.dependencies, ...manifest.devDependencies }),
  );
  const loose = all.filter(([name, version]) =>
    isSibling(name) ? version !== "workspace:*" : !/^\d+\.\d+\.\d+(-[\w.]+)?$/.test(version),
  );

  expect(loose).toEqual([]);
});

test("every package has a place in the order of imports", () => {
  expect(new Set(packages.map(({ manifest }) => manifest.name))).toEqual(
    new Set(Object.keys(MAY_IMPORT).map((name) => SCOPE + name)),
  );
});

describe.each(packages)("$name", ({ name, folder, manifest }) => {
  const allowed = (MAY_IMPORT[name] ?? []).map((sibling) => SCOPE + sibling);
  const source = join(folder, "src");
  const imports = importsUnder(source);

  test("declares only the siblings that it may import", () => {
    const { dependencies, devDependencies, peerDependencies, optionalDependencies } = manifest;
    const declared = { ...dependencies, ...devDependencies, ...peerDependencies, ...optionalDependencies };

    expect(Object.keys(declared).filter((other) => isSibling(other) && !allowed.includes(other))).toEqual([]);
  });

  test("imports only siblings that it declares and may import", () => {
    const isPermitted = (target) => allowed.includes(target) && manifest.dependencies?.[target];

    expect(imports).not.toEqual([]);
    expect(imports.filter(({ target }) => isSibling(target) && !isPermitted(target))).toEqual([]);
  });

  test("reaches no sibling by a relative path", () => {
    const leaves = ({ file, target }) =>
      target.startsWith(".") && !resolve(dirname(file), target).startsWith(source + sep);

    expect(imports.filter(leaves)).toEqual([]);
  });
});

test("the lockfile names no registry, so it installs from whichever a user has", () => {
  const lines = read(ROOT, "pnpm-lock.yaml").split("\n");
  // A deprecation notice is its author's prose, and often has a link.
  const naming = lines.filter((line) => /:\/\/|\btarball:/.test(line) && !/^\s*deprecated:/.test(line));

  expect(naming).toEqual([]);
});
