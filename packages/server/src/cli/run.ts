import { messageOf } from "@tollway/base";
import { gatewayModel, mcpTools, type RunEvent, runLoop } from "@tollway/loop";
import { UserError } from "../user-error.ts";
import { requestJson } from "./http-client.ts";
import { DEFAULT_CONFIG } from "./options.ts";
import { describeEvent, printable } from "./print.ts";
import { stopSignals } from "./signals.ts";

interface RunFlags {
  model?: string;
  key?: string;
  url?: string;
  config?: string;
  steps?: number;
  maxOutput?: number;
  instructions?: string;
  json?: boolean;
}

async function urlOf(file: string): Promise<string> {
  const { loadConfig, localUrl } = await import("../config/load.ts");
  const { listen } = loadConfig(file);
  if (listen.port === 0) throw new UserError(`${file} lets the server choose its port, so give --url.`);
  return localUrl(listen);
}

async function chooseModel(url: string, key: string, named: string | undefined): Promise<string> {
  const { data } = await requestJson<{ data?: { id: string; owned_by: string }[] }>(`${url}/v1/models`, key);
  if (!Array.isArray(data)) throw new UserError(`${url} lists no models, so it is not Tollway.`);
  const name = named ?? (data.length === 1 ? data[0]?.id : undefined);
  if (name === undefined) {
    throw new UserError(
      `Choose a model with --model. This key may use: ${data.map(({ id }) => id).join(", ") || "none"}.`,
    );
  }
  if (data.some(({ id, owned_by }) => id === name && owned_by === "test provider")) {
    console.error(`${name} is served by the test provider: its replies are scripted.`);
  }
  return name;
}

export async function run(goal: string, flags: RunFlags): Promise<void> {
  const key = (flags.key ?? process.env.TOLLWAY_KEY)?.trim();
  if (!key)
    throw new UserError(`Give a tenant's key in --key or TOLLWAY_KEY. "tollway keys create" makes one.`);
  if (!goal.trim()) throw new UserError("The goal is empty.");
  const url = flags.url ?? (await urlOf(flags.config ?? DEFAULT_CONFIG));
  const model = await chooseModel(url, key, flags.model);
  const { tools, close } = await mcpTools({ url: `${url}/mcp`, key }).catch((error: unknown) => {
    throw new UserError(messageOf(error));
  });

  const cancel = new AbortController();
  void stopSignals().first.then(() => cancel.abort());
  function onEvent(event: RunEvent): void {
    if (flags.json) return console.log(JSON.stringify(event));
    const line = describeEvent(event);
    if (line) console.error(line);
  }
  const { stopReason, output, waiting } = await runLoop({
    goal,
    model: gatewayModel({ url, key, model, maxOutputTokens: flags.maxOutput }),
    tools,
    instructions: flags.instructions,
    limits: flags.steps === undefined ? {} : { steps: flags.steps },
    signal: cancel.signal,
    onEvent,
  });
  await close();
  for (const { name, approval } of waiting)
    console.error(printable(`${name} needs approval: ${approval?.url}`));
  if (stopReason !== "done") process.exitCode = 1;
  else if (!flags.json) console.log(printable(output));
}
