// The demo's config: the same data that a tollway.yaml would hold.
import { describeProblem, messageOf } from "@tollway/base";
import { baseUrlOf } from "@tollway/gateway";
import { KeyRefused, requestJson } from "../cli/http-client.ts";
import { type Config, toConfig } from "../config/load.ts";
import { UserError } from "../user-error.ts";
import { scriptedReplies } from "./script.ts";

export const MODEL = "demo";

const OLLAMA_URL = "http://127.0.0.1:11434";

export interface ProviderFlags {
  provider?: string;
  model?: string;
  apiKey?: string;
}

export interface DemoProvider {
  name: string;
  settings: object;
  model: string;
  /** What the tour calls it, wherever the model shows. */
  label: string;
}

export async function chooseProvider({ provider, model, apiKey }: ProviderFlags): Promise<DemoProvider> {
  if (provider === undefined) {
    if (model ?? apiKey) throw new UserError("--model and --api-key go with --provider.");
    return {
      name: "test",
      settings: { type: "test", replies: scriptedReplies },
      model: MODEL,
      label: "test provider",
    };
  }
  const url = provider === "ollama" ? OLLAMA_URL : provider;
  if (!/^https?:\/\//.test(url) || !URL.canParse(url)) {
    throw new UserError(`--provider must be "ollama" or a URL such as ${OLLAMA_URL}/v1.`);
  }
  const { host, hostname } = new URL(url);
  const type =
    provider === "ollama" ? "ollama" : hostname === "api.openai.com" ? "openai" : "openai-compatible";
  const chosen = model ?? (await firstModel(url, apiKey));
  return { name: host, settings: { type, url, apiKey }, model: chosen, label: `${chosen} at ${host}` };
}

async function firstModel(url: string, apiKey: string | undefined): Promise<string> {
  const base = baseUrlOf(url);
  const { data } = await requestJson<{ data?: ({ id?: unknown } | null)[] }>(`${base}/models`, apiKey).catch(
    (error: unknown) => {
      const help = error instanceof KeyRefused ? " Give its key in --api-key." : "";
      throw new UserError(`The provider's models cannot be listed. ${messageOf(error)}${help}`);
    },
  );
  const ids = (Array.isArray(data) ? data : [])
    .map((each) => each?.id)
    .filter((id) => typeof id === "string");
  const model = ids.find((id) => !/embed/i.test(id));
  if (!model) throw new UserError(`${base} lists no model for chat. Install one, or name it with --model.`);
  return model;
}

export function demoConfig(
  provider: DemoProvider,
  directory: string,
  port: number,
  adminKey: string,
  siteUrl: string,
): Config {
  const data = {
    listen: port,
    adminKey,
    auth: { oauth: { loginUrl: `${siteUrl}/connect-agent` } },
    cors: { origins: [siteUrl] },
    logLevel: "error",
    providers: { [provider.name]: provider.settings },
    models: { [MODEL]: { provider: provider.name, model: provider.model, cost: { input: 3, output: 15 } } },
    plans: {
      pro: { markup: "30%", budgets: [{ limit: 20, period: "month" }] },
      prepaid: { markup: "30%", overage: 0 },
      trial: { budgets: [{ limit: "0.005", period: "total" }], tools: ["list_*", "show_*"] },
    },
  };
  return toConfig({ data, describe: (problem) => describeProblem(problem, "The demo") }, directory);
}
