import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { Tenant } from "@tollway/client";
import { Link } from "wouter";
import { api } from "../../api/client.ts";
import { to, useFilters } from "../../lib/location.ts";
import { dollars } from "../../lib/money.ts";
import { eachPeriod, windowStart } from "../../lib/periods.ts";
import { TextFilter } from "../../ui/filters.tsx";
import { Gauge } from "../../ui/meter.tsx";
import { Section } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Time, Total } from "../../ui/values.tsx";

type Budget = Tenant["budgets"][number];

export function Budgets({ tenant }: { tenant: Tenant }) {
  const [{ user }, change] = useFilters(["user"]);
  const standing = useQuery({
    queryKey: user ? ["tenant", tenant.id, user] : ["tenant", tenant.id],
    queryFn: () => api.tenants.get(tenant.id, { user }),
    placeholderData: keepPreviousData,
  });

  function name({ limit, period, per, enforce, resetsAt }: Budget) {
    const from = windowStart(period, resetsAt, tenant.periodAnchor);
    const notes = [
      per === "user" && `Each user; here ${user ?? "calls with none"}`,
      !enforce && "Alerts only",
    ];
    return (
      <>
        <Link href={to.ledger({ tenant: tenant.id, user: per === "user" ? user : undefined, from })}>
          {dollars(limit)} {eachPeriod(period)}
        </Link>
        <small className="second-line">{notes.filter(Boolean).join(" · ")}</small>
      </>
    );
  }
  const columns: Column<Budget>[] = [
    { title: "Limit", look: "prose", cell: name },
    { title: "Used", cell: (budget) => <Gauge {...budget} /> },
    { title: "Spent", look: "number", cell: ({ spent }) => <Total amount={spent} /> },
    { title: "Held", look: "number", cell: ({ held }) => <Total amount={held} /> },
    { title: "Resets", look: "number", minor: true, cell: ({ resetsAt }) => <Time at={resetsAt} /> },
  ];
  return (
    <Section
      title="Budgets"
      actions={
        tenant.budgets.some(({ per }) => per === "user") && (
          <TextFilter label="For user" value={user} onChange={(typed) => change({ user: typed })} />
        )
      }
    >
      <Loaded query={standing}>
        {({ budgets }) => (
          <Table label="Budgets" columns={columns} rows={budgets} keyOf={(_, index) => index} />
        )}
      </Loaded>
    </Section>
  );
}
