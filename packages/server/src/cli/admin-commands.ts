// The admin API from a shell.
import type { Command } from "commander";
import { addApprovals } from "./approval-commands.ts";
import { addAudit } from "./audit-command.ts";
import { addConnections } from "./connection-commands.ts";
import { addConsole } from "./console-command.ts";
import { addCredits } from "./credit-commands.ts";
import { addKeys } from "./key-commands.ts";
import { addLedger } from "./ledger-commands.ts";
import { addTenants } from "./tenant-commands.ts";

export function addAdminCommands(program: Command): void {
  addTenants(program.command("tenants").description("create, change, show and erase tenants"));
  addKeys(program.command("keys").description("make, list and revoke keys"));
  addConnections(
    program.command("connections").description("list and disconnect the agents that users signed in"),
  );
  addCredits(program.command("credits").description("grant, list and void tenants' credit"));
  addApprovals(
    program.command("approvals").description("list, approve and deny tool calls that wait for a person"),
  );
  addLedger(program.command("ledger").description("read and verify the ledger, and refund calls"));
  addAudit(program);
  addConsole(program);
}
