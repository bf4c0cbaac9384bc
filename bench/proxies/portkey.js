import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { installed } from "../peers.js";
import { startServer } from "../processes.js";

const PACKAGE = "@portkey-ai/gateway";
const LOOPBACK_ONLY = new URL("../loopback-only.js", import.meta.url).href;

/** With the newest release that the gateway's range allows, it answers every stream with a 500. */
const OVERRIDES = { [PACKAGE]: { "@hono/node-server": "1.13.8" } };

function install(run, folder) {
  writeFileSync(join(folder, "package.json"), JSON.stringify({ private: true, overrides: OVERRIDES }));
  return run("npm", "install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--save-exact", PACKAGE);
}

export const portkey = {
  title: "Portkey",
  isPeer: true,
  isNode: true,
  async start({ providerUrl, ...place }) {
    const home = join(await installed("portkey", install), "node_modules", PACKAGE);
    const command = [
      "--import",
      LOOPBACK_ONLY,
      join(home, "build/start-server.js"),
      `--port=${place.port}`,
      "--headless",
    ];
    return {
      ...(await startServer([process.execPath, ...command], { ...place, env: { NODE_ENV: "production" } })),
      version: JSON.parse(readFileSync(join(home, "package.json"), "utf8")).version,
      headers: {
        authorization: "Bearer key-of-the-mock",
        "x-portkey-provider": "openai",
        "x-portkey-custom-host": `${providerUrl}/v1`,
      },
    };
  },
};
