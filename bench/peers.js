// Installs a peer from its registry, once. That version then stays until its folder is deleted.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { CACHE } from "./processes.js";

/** Resolves with its folder. `install(run, folder)` gets a way to run commands there. */
export async function installed(name, install) {
  const folder = join(CACHE, name);
  const mark = join(folder, "installed");
  if (existsSync(mark)) return folder;
  console.error(`Installing ${name} into ${folder}…`);
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  // With this process's environment, which says where the registries are. The peer itself never sees it.
  await install(
    (program, ...args) => promisify(execFile)(program, args, { cwd: folder, maxBuffer: 2 ** 26 }),
    folder,
  );
  writeFileSync(mark, "");
  return folder;
}
