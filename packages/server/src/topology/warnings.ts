// What a reviewer would flag, each with its cure.
import type { TopologyWarning } from "@tollway/client";
import type { Terms } from "./scope.ts";
import { someOf } from "./units.ts";

const quoted = (names: string[]) => someOf(names.map((name) => `"${name}"`));

const whose = ({ plan, tenant }: Terms) =>
  tenant === undefined ? `the plan "${plan}"` : `the tenant "${tenant}"`;

const BOUND_IT = "included, a capped overage, or an enforced budget for the whole tenant";

export const unboundedPlan = (plan: string): TopologyWarning => ({
  code: "unbounded_spend",
  subject: plan,
  message: `Spend is unbounded for a tenant on the plan "${plan}".`,
  cure: `Give plans.${plan} ${BOUND_IT}.`,
});

export const unboundedTenants = (tenants: string[]): TopologyWarning => ({
  code: "unbounded_spend",
  subject: tenants[0] ?? "",
  message: `Spend is unbounded for the tenant${tenants.length > 1 ? "s" : ""} ${quoted(tenants)}.`,
  cure: `Give the tenant or its plan ${BOUND_IT}.`,
});

export const unchargedModel = (terms: Terms, model: string): TopologyWarning => ({
  code: "unbounded_spend",
  subject: terms.tenant ?? terms.plan,
  message: `Nothing is charged for "${model}" under ${whose(terms)}, so what that costs you is unbounded.`,
  cure: "Give it a rate in charges. Limits count only what is charged.",
});

export const unapproved = (source: string, tools: string[]): TopologyWarning => ({
  code: "unapproved_destructive",
  subject: source,
  message: `In the source "${source}", ${quoted(tools)} ${tools.length > 1 ? "are" : "is"} destructive, with no approval.`,
  cure: `Set approval: review or confirm in tools.${source}.overrides, or exclude the tool.`,
});

export const sharedCredential = (source: string, isProgram: boolean): TopologyWarning => ({
  code: "shared_credential",
  subject: source,
  message: `The source "${source}" is called with one static credential, shared by all tenants.`,
  cure: isProgram
    ? 'Bind an argument of each tool to "{tenant}".'
    : 'Drop it and have the product check Tollway\'s JWT, or send "{tenant}" in a header, or bind it in each tool.',
});

export function hostedFallback(model: string, standIns: string[], terms: Terms[]): TopologyWarning {
  const fallbacks = standIns.filter((name) => name !== model);
  const how =
    fallbacks.length > 0 ? `falls back to the hosted ${quoted(fallbacks)}` : "also has a hosted replica";
  return {
    code: "hosted_fallback",
    subject: model,
    message: `The self-hosted model "${model}" ${how}, for ${someOf(terms.map(whose))}.`,
    cure: `Take that out of models.${model}, or set locations: [self-hosted] on the plan or tenant.`,
  };
}

export const plainHttp = (what: string, name: string, address: string): TopologyWarning => ({
  code: "plain_http",
  subject: name,
  message: `The ${what} "${name}" is reached by plain HTTP, at ${address}.`,
  cure: "Use an https:// URL, or a TLS tunnel that starts on loopback.",
});

export const plainListener = (address: string): TopologyWarning => ({
  code: "plain_http",
  subject: "listen",
  message: `Tollway serves plain HTTP off loopback, at ${address}.`,
  cure: "Put a TLS proxy in front, and give its https:// URL as publicUrl.",
});

export const silentSource = (source: string): TopologyWarning => ({
  code: "incomplete",
  subject: source,
  message: `The source "${source}" did not answer, so its tools are not known.`,
  cure: '"tollway check" gives the cause. If it checks Tollway\'s JWT, Tollway must be running.',
});

export const sealedProvider = (tenant: string, provider: string): TopologyWarning => ({
  code: "incomplete",
  subject: `${tenant}/${provider}`,
  message: `The provider "${provider}" of the tenant "${tenant}" cannot be decrypted, so its host is not known.`,
  cure: "Run this with the server's secret, or set the provider again.",
});

export const silentDatabase: TopologyWarning = {
  code: "incomplete",
  subject: "database",
  message: "The database cannot be opened, so tenants' own providers and terms are not known.",
  cure: "Run this where the database is in reach, or add --config-only.",
};
