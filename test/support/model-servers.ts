// Real Ollama and llama.cpp, serving a model with random weights that writes letters and never stops by itself.
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer, request as forward } from "node:http";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { expect } from "vitest";
import { tempFolder } from "./database.ts";
import { onEnd } from "./lifetime.ts";
import { findProgram, freePort } from "./programs.ts";
import { sharedPath } from "./shared.ts";
import { start } from "./tollway.ts";

export const MODEL = "tiny";

/** Ollama gives up after ten windows. With this many tokens in each, no test lasts until then. */
const CONTEXT_WINDOW = 32_768;

async function outputOf(program, args, options) {
  const { code, stdout, stderr } = await start(program, args, options).ended;
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

/** `launch(port)` starts the server, which is ready once `healthPath` answers. */
async function listen(launch, healthPath) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const server = launch(port);
  let hasEnded = false;
  void server.ended.then(() => (hasEnded = true));

  while (!hasEnded) {
    const health = await fetch(url + healthPath).catch(() => undefined);
    await health?.arrayBuffer();
    if (health?.ok) return { ...server, url };
    await sleep(50);
  }
  // Another test's connection can take a port between its being found and its being used.
  if (/address already in use|couldn't bind/.test(server.output.stderr)) return listen(launch, healthPath);
  throw new Error(`The server did not start:\n${server.output.stdout}${server.output.stderr}`);
}

async function writeModel(folder) {
  await outputOf(process.execPath, [sharedPath("tiny-model.mjs"), folder]);
  const configFile = join(folder, "config.json");
  const config = JSON.parse(readFileSync(configFile, "utf8"));
  writeFileSync(configFile, JSON.stringify({ ...config, max_position_embeddings: CONTEXT_WINDOW }));
  return join(folder, "Modelfile");
}

/** The llama.cpp package has no converter, so it gets the file that Ollama makes. */
let gguf;

export async function startOllama() {
  const home = tempFolder();
  const ollama = findProgram("ollama");
  const at = (host) => ({
    cwd: home,
    env: {
      HOME: home,
      OLLAMA_HOST: host,
      OLLAMA_MODELS: join(home, "models"),
      OLLAMA_NO_CLOUD: "1",
      OLLAMA_NUM_PARALLEL: "1",
      OLLAMA_CONTEXT_LENGTH: String(CONTEXT_WINDOW),
    },
  });
  const { url, kill, output } = await listen(
    (port) => start(ollama, ["serve"], at(`127.0.0.1:${port}`)),
    "/api/version",
  );
  // Killed outright, it would leave behind the process that runs the model.
  onEnd(() => kill("SIGTERM"));

  await outputOf(ollama, ["create", MODEL, "-f", await writeModel(join(home, "source"))], at(url));
  if (!gguf) {
    const modelfile = await outputOf(ollama, ["show", MODEL, "--modelfile"], at(url));
    gguf = readFileSync(/^FROM (.+)$/m.exec(modelfile)[1]);
  }
  return {
    type: "ollama",
    url,
    // It logs a call as that ends. A second call would not tell: 0.24 can hang on one that follows a disconnect.
    hasEndedChat: () => output.stdout.includes('"/v1/chat/completions"'),
  };
}

export async function startLlamaCpp() {
  if (!gguf) await startOllama();
  const home = tempFolder();
  writeFileSync(join(home, "model.gguf"), gguf);
  const flags = [
    ["--model", "model.gguf", "--alias", MODEL, "--host", "127.0.0.1", "--offline", "--no-ui"],
    ["--threads", "1", "--parallel", "1", "--ctx-size", "4096", "--context-shift"],
    ["--embeddings", "--pooling", "mean"],
  ].flat();
  const launch = (port) =>
    start(findProgram("llama-server"), [...flags, "--port", String(port)], {
      cwd: home,
      env: { HOME: home },
    });
  const { url } = await listen(launch, "/health");
  const hasEndedChat = async () => {
    const [slot] = await (await fetch(`${url}/slots`)).json();
    return slot.id_task !== undefined && !slot.is_processing;
  };
  return { type: "llamacpp", url, hasEndedChat };
}

/** Passes bytes to and from a server untouched, so that its own figures can be read without Tollway's help. */
export async function startTap(server) {
  const calls = [];
  const tap = createServer({ keepAliveTimeout: 600_000 }, (incoming, outgoing) => {
    const call = { path: incoming.url, asked: "", answered: "" };
    calls.push(call);
    const { method, headers } = incoming;
    const onward = forward(server.url + incoming.url, { method, headers, agent: false }, (reply) => {
      outgoing.writeHead(reply.statusCode, reply.headers);
      reply.on("data", (bytes) => (call.answered += bytes));
      pipeline(reply, outgoing, () => {});
    });
    onward.on("error", () => outgoing.destroy());
    incoming.on("data", (bytes) => (call.asked += bytes)).pipe(onward);
  });
  await once(tap.listen(0, "127.0.0.1"), "listening");
  onEnd(() => {
    tap.close();
    tap.closeAllConnections();
  });

  const lastUsageIn = (text) =>
    JSON.parse(
      text
        .split("\n")
        .findLast((line) => line.includes('"usage":{'))
        .replace(/^data: /, ""),
    ).usage;
  return {
    type: server.type,
    url: `http://127.0.0.1:${tap.address().port}`,
    calls,
    requests: () => calls.map(({ asked }) => JSON.parse(asked)),
    usages: () => calls.map(({ answered }) => lastUsageIn(answered)),
  };
}
