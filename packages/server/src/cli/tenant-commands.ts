import type { Page } from "@tollway/base";
import type { Standing } from "@tollway/ledger";
import { type Command, InvalidArgumentError, Option } from "commander";
import { UserError } from "../user-error.ts";
import { adminCommand, withRights } from "./admin-command.ts";
import { commaList } from "./options.ts";
import { budgetTable, fundsTable, table } from "./print.ts";

type Tenant = {
  id: string;
  name: string | null;
  plan: string;
  disabled: boolean;
  budgets: Standing["budgets"];
  funds: Standing["funds"];
  included?: { amount: string; period: string };
  overage?: string;
  rateLimits?: Record<string, number>;
  billingId: string | null;
  periodAnchor: string | null;
  markup?: string;
  models?: string[];
  tools?: string[];
  locations?: string[];
};

/** `AMOUNT` or `AMOUNT/PERIOD`. The server checks the values. */
function includedAmount(typed: string): object {
  const [amount, period, ...more] = typed.split("/");
  if (amount && more.length === 0) return { amount, period };
  throw new InvalidArgumentError("Write it like 20/month.");
}

const tenantTable = (tenants: Tenant[]) =>
  table(
    ["id", "name", "plan", "state"],
    tenants.map(({ id, name, plan, disabled }) => [id, name, plan, disabled ? "disabled" : "active"]),
  );

function showTenant(tenant: Tenant): string {
  const {
    markup,
    included,
    overage,
    rateLimits = {},
    funds,
    models,
    tools,
    locations,
    billingId,
    periodAnchor,
    budgets,
  } = tenant;
  const listed = (names: string[] | undefined) => names && (names.join(", ") || "none");
  const terms = Object.entries({
    markup,
    included: included && `$${included.amount}/${included.period}`,
    overage: overage && (overage === "unlimited" ? overage : `$${overage}`),
    ...rateLimits,
    models: listed(models),
    tools: listed(tools),
    locations: listed(locations),
    billingId,
    periodAnchor,
  }).flatMap(([field, value]) => (value ? [`${field}: ${value}`] : []));
  const spend = budgets.length > 0 ? budgetTable(budgets) : "No budget limits it.";
  return [tenantTable([tenant]), terms.join("\n"), spend, fundsTable(funds)].filter(Boolean).join("\n\n");
}

export function addTenants(tenants: Command): void {
  const set = adminCommand<Tenant>(tenants, {
    usage: "set <id>",
    description: "create a tenant, or change the fields given",
    request(
      id,
      { budget, disable, enable, reset = [], requestsPerMinute, tokensPerMinute, concurrent, ...fields },
    ) {
      const disabled = disable ?? (enable ? false : undefined);
      const body: Record<string, unknown> = { ...fields, budgets: budget, disabled };
      if (requestsPerMinute ?? tokensPerMinute ?? concurrent)
        body.rateLimits = { requestsPerMinute, tokensPerMinute, concurrent };
      for (const field of reset as string[]) {
        if (body[field] != null) throw new UserError(`${field} is both given and in --reset. Choose one.`);
        body[field] = null;
      }
      return { method: "put", path: "/tenants/:id", id, body };
    },
    show: showTenant,
  });
  withRights(set.alias("create"))
    .option("--name <name>", "a name for people")
    .option("--plan <plan>", "a plan in the config")
    .option("--locations <list>", "where its data may go: self-hosted, hosted or both", commaList)
    .option("--markup <percent>", "such as 30%")
    .option(
      "--included <amount/period>",
      "usage that the subscription pays for, such as 20/month",
      includedAmount,
    )
    .option("--overage <amount>", "the most overage in a period: dollars, or unlimited")
    .option("--requests-per-minute <n>", "a rate limit; the three are set together, and replace the plan's")
    .option("--tokens-per-minute <n>", "a rate limit")
    .option("--concurrent <n>", "a rate limit: calls in flight at once")
    .option("--billing-id <id>", "its id in your billing system")
    .option("--period-anchor <time>", "where its periods start")
    .option("--disable", "stop all its keys, passes and JWTs")
    .addOption(new Option("--enable", "undo --disable").conflicts("disable"))
    .option("--reset <fields>", "go back to the plan's, such as budgets,markup", commaList);
  adminCommand<Tenant>(tenants, {
    usage: "get <id>",
    description: "show a tenant and what it has spent and has left",
    request: (id, { user }) => ({ method: "get", path: "/tenants/:id", id, query: { user: user as string } }),
    show: showTenant,
  }).option("--user <user>", "whose spend to show under budgets for each user");
  adminCommand<Page<Tenant>>(tenants, {
    usage: "list",
    description: "list the tenants",
    request: () => ({ method: "get", path: "/tenants" }),
    allPages: true,
    show: ({ data }) => tenantTable(data),
  });
  adminCommand<{ tenant?: string; id?: string }>(tenants, {
    usage: "erase <id>",
    description:
      "delete a tenant's keys, passes and secrets for good, and take its users' names out of the ledger",
    request: (id, { user }) =>
      user === undefined
        ? { method: "delete", path: "/tenants/:id", id }
        : { method: "delete", path: "/tenants/:id/users/:user", id, params: { user: user as string } },
    show: ({ id, tenant }) => (id ? `Erased ${id}.` : `Erased the user from ${tenant}.`),
  }).option("--user <user>", "erase only this user");
}
