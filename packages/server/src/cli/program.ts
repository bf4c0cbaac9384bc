// The commands and their flags. Each command's code is loaded only when it runs.
import { Command } from "commander";
import { version } from "../version.ts";
import { addAdminCommands } from "./admin-commands.ts";
import { addDeliveryCommands } from "./delivery-commands.ts";
import { addEvalCommand } from "./eval-command.ts";
import { DEFAULT_CONFIG, wholeNumber } from "./options.ts";
import { addRunCommand } from "./run/command.ts";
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

withConfig("serve", "serve until SIGTERM or Ctrl-C, then drain").action(async ({ config }) =>
  (await import("./serve.ts")).serve(config),
);

addRunCommand(program);
addEvalCommand(program);
addAdminCommands(program);
addUsageCommand(program);
addDeliveryCommands(program);
