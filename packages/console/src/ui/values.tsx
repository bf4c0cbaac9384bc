import { Link } from "wouter";
import { to } from "../lib/location.ts";
import { decimalsOf, dollars, roughly } from "../lib/money.ts";
import { day, moment } from "../lib/time.ts";

/** An exact amount. Faint zeros fill it out to `decimals`, so that a column lines up on the point. */
export function Money({ amount, decimals = 0 }: { amount: string; decimals?: number }) {
  const padding = "0".repeat(Math.max(0, decimals - decimalsOf(amount)));
  return (
    <span className="money" data-padding={padding}>
      {dollars(amount)}
    </span>
  );
}

/** A total, rounded. Pointing at it gives every digit. */
export const Total = ({ amount }: { amount: string }) => (
  <span className="money" title={dollars(amount)}>
    {roughly(amount)}
  </span>
);

export const None = ({ children = "—" }: { children?: string }) => <span className="muted">{children}</span>;

export function Time({ at, dayOnly }: { at: string | null | undefined; dayOnly?: boolean }) {
  if (!at) return <None />;
  return (
    <time dateTime={at} title={at}>
      {dayOnly ? day(at) : moment(at)}
    </time>
  );
}

export const TenantLink = ({ id }: { id: string }) => <Link href={to.tenant(id)}>{id}</Link>;
