import type { Command } from "commander";
import type { AdminRequest, Target } from "./admin-client.ts";
import { addBudget, baseUrl, commaList, DEFAULT_CONFIG } from "./options.ts";

type Options = Target & { json?: boolean } & Record<string, unknown>;

/** Adds a command that sends one request, made from its argument and its own flags, and prints the reply. */
export function adminCommand<Reply>(
  group: Command,
  definition: {
    usage: string;
    description: string;
    request(id: string, flags: Record<string, unknown>, ...moreArguments: string[]): AdminRequest;
    allPages?: true;
    show(reply: Reply): string;
    succeeded?(reply: Reply): boolean;
  },
): Command {
  const command = group.command(definition.usage).description(definition.description);
  return command
    .optionsGroup("Connection:")
    .option("--config <file>", `the config file (default: ${DEFAULT_CONFIG})`)
    .option("--url <url>", "a running Tollway, in place of the config", baseUrl)
    .option("--admin-key <key>", "the admin key for --url (default: $TOLLWAY_ADMIN_KEY)")
    .option("--json", "print the API's reply as JSON")
    .optionsGroup("Options:")
    .action(async () => {
      const { config, url, adminKey, json, ...flags } = command.opts<Options>();
      const { allPages, connect } = await import("./admin-client.ts");
      const admin = connect({ config, url, adminKey });
      const [id = "", ...moreArguments] = command.args;
      const request = definition.request(id, flags, ...moreArguments);
      const reply = (await (definition.allPages ? allPages(admin, request) : admin(request))) as Reply;
      console.log(json ? JSON.stringify(reply, null, 2) : definition.show(reply));
      if (definition.succeeded?.(reply) === false) process.exitCode = 1;
    });
}

export const withRights = (command: Command) =>
  command
    .option("--budget <limit/period>", "such as 20/month; may be repeated", addBudget)
    .option("--models <names>", "the models allowed, separated by commas", commaList)
    .option("--tools <names>", "the tools allowed, separated by commas", commaList);
