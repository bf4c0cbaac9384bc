// Starts servers and makes folders, none of which outlives the run.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmdirSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { constants } from "node:os";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { TASKSET } from "./machine.js";

export const ROOT = fileURLToPath(new URL("..", import.meta.url));

/** What is dear to make and outlives a run: the peers and the large ledger. */
export const CACHE = resolve(process.env.TOLLWAY_BENCH_CACHE || join(ROOT, ".tollway/bench"));

const START_MS = 180_000;
const STOP_MS = 40_000;
const OUTPUT_KEPT = 4000;
const running = new Set();

process.on("exit", () => running.forEach((pid) => signalGroup(pid, "SIGKILL")));
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
  process.on(signal, () => process.exit(128 + constants.signals[signal]));
}

function signalGroup(pid, signal) {
  try {
    process.kill(-pid, signal);
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}

/** In the checkout, because the system's temporary folder is often in memory, where an fsync costs nothing. */
export function scratchFolder() {
  const parent = join(ROOT, ".tollway");
  const isNew = mkdirSync(parent, { recursive: true }) !== undefined;
  const folder = mkdtempSync(join(parent, "bench-"));
  process.on("exit", () => {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    try {
      if (isNew) rmdirSync(parent);
    } catch {
      // Something else has put its files there since.
    }
  });
  return folder;
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

function isListening(port) {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect")
    .then(() => true)
    .catch(() => false)
    .finally(() => socket.destroy());
}

export const onCore = (core, command) =>
  core === undefined ? command : [TASKSET, "-c", String(core), ...command];

/** Nothing of this process's environment, which may hold credentials. */
export const cleanEnv = (more) => ({ PATH: `${dirname(process.execPath)}:/usr/bin:/bin`, ...more });

/** Resolves once `port` takes connections. The server leads a process group, so its workers are ended with it. */
export async function startServer(command, { port, folder, core, onLine, env: more, pollMs = 25 }) {
  const [program, ...args] = onCore(core, command);
  const env = cleanEnv(more);
  const child = spawn(program, args, { cwd: folder, env, detached: true, stdio: ["ignore", "pipe", "pipe"] });
  await once(child, "spawn");
  const { pid } = child;
  running.add(pid);

  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => (output = (output + text).slice(-OUTPUT_KEPT)));
  }
  if (onLine) createInterface({ input: child.stdout }).on("line", onLine);
  const ended = once(child, "close").then(([code]) => (running.delete(pid), code));

  const deadline = performance.now() + START_MS;
  while (!(await isListening(port))) {
    if (!running.has(pid) || performance.now() > deadline) {
      if (running.has(pid)) signalGroup(pid, "SIGKILL");
      throw new Error(`${command.join(" ")} did not start.\n${output}`);
    }
    await sleep(pollMs);
  }
  return {
    pid,
    url: `http://127.0.0.1:${port}`,
    output: () => output,
    /** Resolves with the exit code, which is null after a signal. */
    ended,
    signal: (name) => running.has(pid) && signalGroup(pid, name),
    async stop() {
      if (running.has(pid)) signalGroup(pid, "SIGTERM");
      const timer = setTimeout(signalGroup, STOP_MS, pid, "SIGKILL");
      await ended.finally(() => clearTimeout(timer));
    },
  };
}

/** Exits when `main` has ended and its output is written, since servers that still run would keep this process alive. */
export async function runCommand(main) {
  try {
    await main();
  } catch (error) {
    console.error(error.message);
    process.exitCode = 1;
  }
  process.stdout.write("", () => process.exit());
}
