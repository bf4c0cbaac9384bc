import type { Run } from "@tollway/client";
import { Circle, CircleCheck, CircleDot } from "lucide-react";
import { Link } from "wouter";
import { to } from "../../lib/location.ts";
import { dollars } from "../../lib/money.ts";
import { Facts, Section } from "../../ui/page.tsx";
import { Money, TenantLink, Time } from "../../ui/values.tsx";
import type { PlanItem } from "./events.ts";

const ICONS = { todo: Circle, doing: CircleDot, done: CircleCheck };

export const Plan = ({ plan }: { plan: PlanItem[] }) => (
  <Section title="Plan">
    <ol className="plan">
      {plan.map(({ text, status }, index) => {
        const Icon = ICONS[status];
        return (
          <li key={index} data-status={status}>
            <Icon role="img" aria-label={status} />
            {text}
          </li>
        );
      })}
    </ol>
  </Section>
);

export const Details = ({ run }: { run: Run }) => (
  <Section title="Details">
    <Facts
      of={{
        Tenant: <TenantLink id={run.tenant} />,
        User: run.user,
        Model: run.model,
        Charge: (
          <Link href={to.ledger({ tenant: run.tenant, run: run.id })}>
            <Money amount={run.charge} />
          </Link>
        ),
        "Spend limit": dollars(run.limits.spend),
        Steps: `${run.steps} of ${run.limits.steps}`,
        "Time limit": run.limits.time,
        Started: <Time at={run.createdAt} />,
        Ended: run.endedAt && <Time at={run.endedAt} />,
        Id: <code>{run.id}</code>,
      }}
    />
  </Section>
);
