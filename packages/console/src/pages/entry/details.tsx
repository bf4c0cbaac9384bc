import type { Entry } from "@tollway/client";
import { Link } from "wouter";
import { to } from "../../lib/location.ts";
import { minus } from "../../lib/money.ts";
import { duration } from "../../lib/time.ts";
import { Facts, Section } from "../../ui/page.tsx";
import { Money, TenantLink, Time } from "../../ui/values.tsx";
import { useRefunds } from "./refunds.tsx";

function YourSide({ entry }: { entry: Entry }) {
  const { refunds, left } = useRefunds(entry);
  return (
    <Section title="Your side" about="The tenant does not see these.">
      <Facts
        of={{
          Cost: <Money amount={entry.cost} />,
          Margin: <Money amount={minus(entry.charge, entry.cost)} />,
          "After refunds": refunds.length > 0 && <Money amount={minus(left, entry.cost)} />,
        }}
      />
    </Section>
  );
}

export function Details({ entry }: { entry: Entry }) {
  const { tenant, user, run, startedAt, endedAt } = entry;
  const isCall = entry.kind !== "refund";
  const tags = Object.entries(entry.tags).map(([name, value]) => (
    <div key={name}>
      <Link href={to.ledger({ tenant, tag: `${name}=${value}` })}>{`${name}=${value}`}</Link>
    </div>
  ));
  return (
    <>
      <Section title="Details">
        <Facts
          of={{
            Tenant: <TenantLink id={tenant} />,
            User: user && <Link href={to.ledger({ tenant, user })}>{user}</Link>,
            Run: run && <Link href={to.run(tenant, run)}>{run}</Link>,
            Plan: entry.plan,
            [entry.model ? "Provider" : "Source"]: entry.provider,
            Model: entry.model,
            Started: <Time at={startedAt} />,
            Took: isCall && duration(Date.parse(endedAt) - Date.parse(startedAt)),
            Tags: tags.length > 0 && tags,
            Credential: <code>{entry.credential}</code>,
            Id: <code>{entry.id}</code>,
          }}
        />
      </Section>
      {isCall && <YourSide entry={entry} />}
    </>
  );
}
