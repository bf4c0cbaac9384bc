// Whose topology it is: the terms that apply, and what the database says of tenants.
import { getLiveTenant, limitsOf, liveTenants, planOf, type Tenant, termsOf } from "@tollway/accounts";
import { type Location, matchesPattern, quote, suggest, TollwayError } from "@tollway/base";
import { type OwnProvider, readOwnProviders } from "@tollway/gateway";
import { standingOf } from "@tollway/ledger";
import type { Config } from "../config/load.ts";
import type { Records } from "../rooms.ts";

/** A plan's, or with `tenant`, those of a tenant that replaces some of its plan's. */
export type Terms = NonNullable<ReturnType<typeof termsOf>> & { tenant?: string };

export interface Question {
  plan?: string | undefined;
  tenant?: string | undefined;
}

export interface Scope {
  isWhole: boolean;
  plan: string | null;
  tenant: { id: string; credit: string } | null;
  /** Of each plan, or of the one tenant. Empty for a tenant that can make no call. */
  terms: Terms[];
  /** Of the tenants that replace some of their plan's rights or limits. */
  exceptions: (Terms & { tenant: string })[];
  /** Each with the terms of its tenant. */
  own: (OwnProvider & { terms: Terms })[];
}

export const allows = (patterns: string[] | undefined, name: string): boolean =>
  patterns?.some((pattern) => matchesPattern(pattern, name)) ?? true;

export const reaches = ({ locations }: Terms, location: Location): boolean =>
  locations?.includes(location) ?? true;

/** The terms that have a fault. A tenant is named only if its plan is not. */
export function faulty(
  scope: Pick<Scope, "terms" | "exceptions">,
  hasFault: (terms: Terms) => boolean,
): Terms[] {
  const found = scope.terms.filter(hasFault);
  const isNamed = (terms: Terms) => found.some(({ plan }) => plan === terms.plan);
  return [...found, ...scope.exceptions.filter((terms) => !isNamed(terms) && hasFault(terms))];
}

export function scopeOfPlans({ plans }: Config, plan: string | undefined): Scope {
  if (plan !== undefined && !plans.has(plan)) {
    const help = suggest(plan, [...plans.keys()]);
    throw new TollwayError("not_found", `The config has no plan ${quote(plan)}. ${help}`);
  }
  const terms = [...plans].flatMap(([name, fields]) =>
    (plan ?? name) === name ? { ...fields, plan: name } : [],
  );
  return { isWhole: plan === undefined, plan: plan ?? null, tenant: null, terms, exceptions: [], own: [] };
}

export async function readScope(config: Config, records: Records, question: Question): Promise<Scope> {
  if (question.tenant !== undefined) return scopeOfTenant(config, records, question.tenant);
  const scope = scopeOfPlans(config, question.plan);
  const providers = new Map<string, OwnProvider[]>();
  for (const provider of await readOwnProviders(records.ownModels))
    providers.set(provider.tenant, [...(providers.get(provider.tenant) ?? []), provider]);

  for await (const tenants of liveTenants(records.database)) {
    for (const tenant of tenants) {
      const terms = termsInForce(config, tenant);
      if (!terms || (!scope.isWhole && terms.plan !== scope.plan)) continue;
      if (isException(tenant)) scope.exceptions.push({ ...terms, tenant: tenant.id });
      scope.own.push(...(providers.get(tenant.id) ?? []).map((provider) => ({ ...provider, terms })));
    }
  }
  return scope;
}

async function scopeOfTenant(config: Config, { database, ownModels }: Records, id: string): Promise<Scope> {
  const tenant = await getLiveTenant(database, id);
  const terms = termsInForce(config, tenant);
  const spender = { tenant: id, user: null, credential: "", ...limitsOf(tenant, config.plans) };
  const { credit } = (await standingOf(database, spender)).funds;
  return {
    isWhole: false,
    plan: planOf(tenant),
    tenant: { id, credit },
    terms: terms ? [isException(tenant) ? { ...terms, tenant: id } : terms] : [],
    exceptions: [],
    own: terms ? (await readOwnProviders(ownModels, id)).map((provider) => ({ ...provider, terms })) : [],
  };
}

const termsInForce = ({ plans }: Config, tenant: Tenant) =>
  tenant.settings.disabled ? undefined : termsOf(tenant, plans);

const isException = ({ settings }: Tenant) =>
  (["models", "tools", "locations", "included", "overage", "budgets", "charges"] as const).some(
    (field) => field in settings,
  );
