// Lets every npm script work in a fresh clone: installs with pnpm and, given --build, compiles to dist/.
// Each step is skipped while its inputs are unchanged. Output goes to stderr, so `npm pack --json` stays JSON.
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

const manifest = JSON.parse(fs.readFileSync("package.json", "utf8"));
const packages = fs.readdirSync("packages").map((name) => path.join("packages", name));
const manifests = [".", ...packages].map((dir) => path.join(dir, "package.json")).filter(fs.existsSync);

function filesUnder(dir) {
  if (!fs.existsSync(dir)) return [];
  const paths = fs.readdirSync(dir, { recursive: true }).map((name) => path.join(dir, name));
  return paths.filter((file) => fs.statSync(file).isFile()).sort();
}

function run(command, args) {
  // On Windows npx is a batch file, which only a shell can start.
  const shell = process.platform === "win32" && command === "npx";
  const { status, error } = spawnSync(command, args, { stdio: ["ignore", 2, 2], shell });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

function step(stampFile, inputs, work) {
  const hash = createHash("sha256");
  for (const file of inputs) hash.update(file).update(fs.readFileSync(file));
  const stamp = hash.digest("hex");
  if (fs.existsSync(stampFile) && fs.readFileSync(stampFile, "utf8") === stamp) return;
  work();
  fs.writeFileSync(stampFile, stamp);
}

function install() {
  // Ignoring scripts keeps `prepare`, which is this file, from starting itself again.
  const flags = [
    "--frozen-lockfile",
    "--ignore-scripts",
    "--prod=false",
    "--config.confirmModulesPurge=false",
  ];
  run("npx", ["--yes", manifest.packageManager, "install", ...flags]);
}

function build() {
  fs.rmSync("dist", { recursive: true, force: true });
  run(process.execPath, ["node_modules/typescript/bin/tsc", "--noEmit", "false"]);
  // The packages ship as one, so an import of a sibling becomes a relative path.
  for (const file of filesUnder("dist")) {
    const toDist = path.relative(path.dirname(file), "dist").replaceAll(path.sep, "/");
    const code = fs.readFileSync(file, "utf8");
    fs.writeFileSync(file, code.replace(/"@tollway\/(\w+)"/g, `"${toDist}/$1/src/index.js"`));
  }
  fs.chmodSync(manifest.bin.tollway, 0o755);
}

const dependencyFiles = [...manifests, "pnpm-lock.yaml", "pnpm-workspace.yaml"];
step("node_modules/.stamp", dependencyFiles, install);
if (process.argv.includes("--build")) {
  const sources = packages.flatMap((dir) => filesUnder(path.join(dir, "src")));
  step("dist/.stamp", [...dependencyFiles, "tsconfig.json", "scripts/setup.js", ...sources], build);
}
