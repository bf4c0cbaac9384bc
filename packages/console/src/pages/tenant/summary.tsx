import { useQuery } from "@tanstack/react-query";
import type { Tenant } from "@tollway/client";
import { Link } from "wouter";
import { api } from "../../api/client.ts";
import { to } from "../../lib/location.ts";
import { count } from "../../lib/text.ts";
import { Entries } from "../../ui/entries.tsx";
import { Facts, Section, WithAside } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Time } from "../../ui/values.tsx";
import { Budgets } from "./budgets.tsx";
import { Credits } from "./credits.tsx";
import { Funds } from "./funds.tsx";

function RecentEntries({ tenant }: { tenant: string }) {
  const entries = useQuery({
    queryKey: ["recent entries", tenant],
    queryFn: () => api.ledger.list({ tenant, order: "desc", limit: 8 }),
    refetchInterval: 5000,
  });
  const empty = { title: "No calls yet", hint: "Make a key, and each call with it will show here." };
  return (
    <Section title="Recent entries" actions={<Link href={to.ledger({ tenant })}>All entries</Link>}>
      <Loaded query={entries}>
        {({ data }) => (
          <Entries entries={data} without={["Tenant", "Provider", "Cost", "Tokens"]} empty={empty} />
        )}
      </Loaded>
    </Section>
  );
}

const listed = (names: string[] | null | undefined) => (names ? names.join(", ") || "None" : "All");

function Details({ tenant }: { tenant: Tenant }) {
  const { requestsPerMinute, tokensPerMinute, concurrent } = tenant.rateLimits ?? {};
  return (
    <Section title="Details">
      <Facts
        of={{
          Id: <code>{tenant.id}</code>,
          Plan: tenant.plan,
          Markup: tenant.markup,
          Models: <Link href={to.catalog(tenant.id)}>{listed(tenant.models)}</Link>,
          Tools: <Link href={to.catalog(tenant.id)}>{listed(tenant.tools)}</Link>,
          Locations: tenant.locations?.join(", "),
          Requests: requestsPerMinute && `${count(requestsPerMinute)} a minute`,
          Tokens: tokensPerMinute && `${count(tokensPerMinute)} a minute`,
          Calls: concurrent && `${count(concurrent)} at once`,
          "Billing id": tenant.billingId && <code>{tenant.billingId}</code>,
          "Periods from": tenant.periodAnchor && <Time at={tenant.periodAnchor} />,
          Created: <Time at={tenant.createdAt} />,
          Runs: <Link href={to.runs({ tenant: tenant.id })}>All</Link>,
        }}
      />
    </Section>
  );
}

export const Summary = ({ tenant }: { tenant: Tenant }) => (
  <WithAside aside={<Details tenant={tenant} />}>
    <Funds tenant={tenant} />
    {tenant.budgets.length > 0 && <Budgets tenant={tenant} />}
    <RecentEntries tenant={tenant.id} />
    <Credits tenant={tenant.id} />
  </WithAside>
);
