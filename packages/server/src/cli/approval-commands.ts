import type { Approval } from "@tollway/accounts";
import type { Page } from "@tollway/base";
import type { Command } from "commander";
import { adminCommand } from "./admin-command.ts";
import { oneLine, table, visibleJson } from "./print.ts";

const approvalTable = (approvals: Approval[]) =>
  table(
    ["id", "status", "tenant", "user", "tool", "arguments", "expires"],
    approvals.map(({ id, status, tenant, user, tool, arguments: args, expiresAt }) => [
      id,
      status,
      tenant,
      user,
      tool,
      oneLine(visibleJson(args), 60),
      expiresAt,
    ]),
  );

export function addApprovals(approvals: Command): void {
  adminCommand<Page<Approval>>(approvals, {
    usage: "list",
    description: "list approvals, oldest first",
    request: (_id, { status, ...query }) => ({
      method: "get",
      path: "/approvals",
      query: { ...query, ...(status !== "all" && { status }) } as Record<string, string>,
    }),
    allPages: true,
    show: ({ data }) => approvalTable(data),
  })
    .option("--status <status>", "pending, approved, denied, used, expired or all", "pending")
    .option("--tenant <id>", "only this tenant's");
  adminCommand<Approval>(approvals, {
    usage: "show <id>",
    description: "show one, with its arguments in full",
    request: (id) => ({ method: "get", path: "/approvals/:id", id }),
    show: (approval) => `${approvalTable([approval])}\n\n${visibleJson(approval.arguments, 2)}`,
  });
  const decisions = { approve: "let the call run, once", deny: "refuse the call" };
  for (const [decision, description] of Object.entries(decisions)) {
    adminCommand<Approval>(approvals, {
      usage: `${decision} <id>`,
      description,
      request: (id, flags) => ({ method: "post", path: "/approvals/:id", id, body: { decision, ...flags } }),
      show: (approval) => approvalTable([approval]),
    }).option("--reason <text>", "kept with it; the agent is told why it was denied");
  }
}
