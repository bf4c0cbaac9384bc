import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { MODEL } from "../messages.js";
import { installed } from "../peers.js";
import { startServer } from "../processes.js";

const ASK_VERSION = "from importlib.metadata import version; print(version('litellm'))";

/** What it would otherwise fetch from its makers. */
const KEPT_LOCAL = [
  "MODEL_COST_MAP",
  "ANTHROPIC_BETA_HEADERS",
  "AUTOROUTER_PRESETS",
  "BLOG_POSTS",
  "POLICY_TEMPLATES",
];

/** As its guide to production advises. It has no database, so it checks no budget and records nothing. */
const ENV = {
  LITELLM_MODE: "PRODUCTION",
  LITELLM_LOG: "ERROR",
  HF_HUB_OFFLINE: "1",
  ...Object.fromEntries(KEPT_LOCAL.map((name) => [`LITELLM_LOCAL_${name}`, "True"])),
};

const configFor = (providerUrl, key) => ({
  model_list: [
    {
      model_name: MODEL,
      litellm_params: {
        model: `openai/${MODEL}`,
        api_base: `${providerUrl}/v1`,
        api_key: "key-of-the-mock",
        input_cost_per_token: 0.000001,
        output_cost_per_token: 0.000002,
      },
    },
  ],
  general_settings: { master_key: key },
  litellm_settings: { set_verbose: false, json_logs: true, request_timeout: 600 },
});

async function install(run, folder) {
  await run("python3", "-m", "venv", folder);
  await run(join(folder, "bin/pip"), "install", "litellm[proxy]");
}

export const litellm = {
  title: "LiteLLM",
  isPeer: true,
  async start({ providerUrl, ...place }) {
    const bin = join(await installed("litellm", install), "bin");
    const key = `sk-${randomUUID()}`;
    // YAML reads JSON.
    writeFileSync(join(place.folder, "config.yaml"), JSON.stringify(configFor(providerUrl, key)));
    const flags = {
      config: "config.yaml",
      host: "127.0.0.1",
      port: place.port,
      num_workers: 1,
      telemetry: "False",
    };
    const command = [
      join(bin, "litellm"),
      ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`),
    ];
    return {
      ...(await startServer(command, { ...place, env: { ...ENV, HOME: place.folder } })),
      version: execFileSync(join(bin, "python"), ["-c", ASK_VERSION], { env: {}, encoding: "utf8" }).trim(),
      headers: { authorization: `Bearer ${key}` },
    };
  },
};
