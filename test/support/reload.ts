import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export const RELOADED = "Reloaded the config";
const VERDICT = /^.*"msg":"(Reloaded the config|The new config is refused.*)"}$/gm;

export const logOf = ({ output }, message) =>
  output.stdout
    .split("\n")
    .slice(0, -1)
    .filter((line) => line.includes(message))
    .map((line) => JSON.parse(line));

/** Returns `reload(changes, files)`, which lays them over the last config that was taken, and resolves with the log's verdict. */
export function reloaderOf(tollway) {
  let taken = JSON.parse(readFileSync(tollway.configFile, "utf8"));
  let count = 0;
  return async (changes = {}, files = {}) => {
    const config = { ...taken, ...changes };
    writeFileSync(tollway.configFile, JSON.stringify(config, null, 1));
    for (const [name, text] of Object.entries(files))
      writeFileSync(join(dirname(tollway.configFile), name), text);
    process.kill(tollway.pid, "SIGHUP");
    const [verdict] = await tollway.printed({ exec: (text) => [...text.matchAll(VERDICT)][count] });
    count++;
    const line = JSON.parse(verdict);
    if (line.msg === RELOADED) taken = config;
    return line.cause ?? line.msg;
  };
}

/** Makes the provider keep its next call, and resolves with that. */
export const nextCall = (provider) =>
  new Promise((resolve) => {
    const { answer } = provider;
    provider.answer = (call) => {
      provider.answer = answer;
      resolve(call);
    };
  });
