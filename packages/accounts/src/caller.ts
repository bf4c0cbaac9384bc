import { matchesPattern, parseAmount, parseDecimal, quote, TollwayError } from "@tollway/base";
import type { Key } from "./keys.ts";
import { MARKUP_DECIMALS, type Period, type Plan, type Plans } from "./plans.ts";
import { type Tenant, termsOf } from "./tenants.ts";

/** How far one node's clock may be behind another's. */
const CLOCK_SKEW_MS = 60_000;

export interface Budget {
  per: "tenant" | "user" | "key";
  period: Period;
  limitNanos: bigint;
  enforce: boolean;
  /** Nothing can have been spent under it before this, so its counter need not search further back. */
  sinceMs?: number;
}

/** Who spends, and under what limits. */
export interface Spender {
  tenant: string;
  user: string | null;
  credential: string;
  budgets: Budget[];
  /** Where the tenant's windows start, or null for the calendar's. */
  periodAnchorMs: number | null;
}

/** What any credential becomes. Nothing downstream knows which kind it was. */
export interface Caller extends Spender {
  plan: string;
  /** 30% is 300,000. */
  markupMillionths: bigint;
  /** Rates set outright, in place of the markup, by a model's name or a pattern. */
  charges: Plan["charges"];
  mayUseModel(this: void, name: string): boolean;
  mayUseTool(name: string): boolean;
  /** The same caller under today's rights, for a call that has waited. Rejects if it has lost them. */
  refresh(): Promise<Caller>;
}

const toBudget = ({
  limit,
  ...rest
}: NonNullable<Plan["budgets"]>[number] | (KeyBudget & { per: "key" })) => ({
  ...rest,
  limitNanos: parseAmount(limit),
});

type KeyBudget = NonNullable<Key["budgets"]>[number];

/** The budgets and windows that come from the tenant and its plan. */
export function limitsOf(tenant: Tenant, plans: Plans): Pick<Spender, "budgets" | "periodAnchorMs"> {
  const { budgets = [], periodAnchor } = termsOf(tenant, plans) ?? tenant.settings;
  return { budgets: budgets.map(toBudget), periodAnchorMs: periodAnchor ? Date.parse(periodAnchor) : null };
}

/** Every list that is given must have the name, so a key can only narrow its plan. */
function allowedBy(...lists: (string[] | undefined)[]): (name: string) => boolean {
  const given = lists.filter((list) => list !== undefined);
  return (name) => given.every((list) => list.some((pattern) => matchesPattern(pattern, name)));
}

export function callerOf(key: Key, tenant: Tenant, plans: Plans): Omit<Caller, "refresh"> {
  if (tenant.settings.disabled) {
    throw new TollwayError("not_allowed", `The tenant ${quote(tenant.id)} is disabled.`);
  }
  const terms = termsOf(tenant, plans);
  // Falling back to the default plan could lift the tenant's limits.
  if (!terms) {
    const plan = quote(tenant.settings.plan ?? "");
    throw new TollwayError("not_allowed", `The plan ${plan} is no longer offered. The tenant needs another.`);
  }
  const { budgets, periodAnchorMs } = limitsOf(tenant, plans);
  const sinceMs = Date.parse(key.createdAt) - CLOCK_SKEW_MS;
  const keyBudgets = (key.budgets ?? []).map((budget) => ({
    ...toBudget({ ...budget, per: "key" }),
    sinceMs,
  }));
  return {
    tenant: tenant.id,
    user: key.user ?? null,
    credential: key.id,
    plan: terms.plan,
    markupMillionths: parseDecimal((terms.markup ?? "0%").slice(0, -1), MARKUP_DECIMALS),
    charges: terms.charges,
    budgets: [...budgets, ...keyBudgets],
    periodAnchorMs,
    mayUseModel: allowedBy(terms.models, key.models),
    mayUseTool: allowedBy(terms.tools, key.tools),
  };
}
