// The commands and their flags. Each command's code is loaded only when it runs.
import { Command, Option } from "commander";
import { version } from "../version.ts";
import { addAdminCommands } from "./admin-commands.ts";
import { addDatabaseCommands } from "./database-commands.ts";
import { addDeliveryCommands } from "./delivery-commands.ts";
import { addEvalCommand } from "./eval-command.ts";
import { baseUrl, DEFAULT_CONFIG, wholeNumber, workerCount } from "./options.ts";
import { addRunCommand } from "./run/command.ts";
import { serverSignals } from "./signals.ts";
import { addUsageCommand } from "./usage-command.ts";

export const program = new Command("tollway")
  .description(
    "A model gateway, an MCP server and an agent loop, with one identity, one balance and one ledger.",
  )
  .version(version)
  .showHelpAfterError("Add --help to see the usage.");

const withConfig = (name: string, description: string) =>
  program.command(name).description(description).option("--config <file>", "the config file", DEFAULT_CONFIG);

program
  .command("demo")
  .description("show an agent at work, its bill and a limit that holds, then keep serving")
  .option("--port <n>", "the port (default: 4100, or a free one)", wholeNumber(0, 65_535))
  .option("--once", "exit after the tour")
  .option("--provider <ollama|url>", "use Ollama or an OpenAI-compatible URL in place of the test provider")
  .option("--model <name>", "that provider's model (default: the first that it lists)")
  .option("--api-key <key>", "that provider's key")
  .action(async (options) => (await import("../demo/demo.ts")).demo(options));

withConfig("init", "write a starting config").action(async ({ config }) =>
  (await import("./init.ts")).init(config),
);

withConfig("check", "check a config, and load its tool modules").action(async ({ config }) =>
  (await import("./check.ts")).checkConfig(config),
);

program
  .command("topology")
  .description("show where everything runs, what it can reach and spend, and what a reviewer would flag")
  .option("--config <file>", `the config file (default: ${DEFAULT_CONFIG})`)
  .option("--plan <plan>", "only what this plan allows")
  .addOption(
    new Option("--tenant <id>", "only what this tenant is allowed").conflicts(["plan", "configOnly"]),
  )
  .addOption(
    new Option("--format <format>", "what to print").choices(["text", "json", "mermaid"]).default("text"),
  )
  .addOption(new Option("--json", "the same as --format json").implies({ format: "json" }))
  .addOption(
    new Option("--mermaid", "the same as --format mermaid").implies({ format: "mermaid" }).conflicts("json"),
  )
  .option("--strict", "exit 1 if there is a warning")
  .addOption(new Option("--config-only", "do not read tenants from the database").conflicts("url"))
  .option("--url <url>", "ask a running Tollway, in place of reading the config", baseUrl)
  .option("--admin-key <key>", "the admin or read key for --url (default: $TOLLWAY_ADMIN_KEY)")
  .action(async (options) => (await import("../topology/command.ts")).printTopology(options));

withConfig("serve", "serve until SIGTERM or Ctrl-C, then drain; SIGHUP reloads the config")
  .option("--workers <n|auto>", "serve from this many processes, on one port", workerCount)
  .action(async ({ config, workers }) => {
    const signals = serverSignals();
    if (workers) return (await import("../workers/start.ts")).serveWithWorkers(config, workers, signals);
    return (await import("./serve.ts")).serve(config, signals);
  });

addRunCommand(program);
addEvalCommand(program);
addAdminCommands(program);
addUsageCommand(program);
addDeliveryCommands(program);
addDatabaseCommands(program);
