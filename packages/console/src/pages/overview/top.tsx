import { useQuery } from "@tanstack/react-query";
import type { UsageRow } from "@tollway/client";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { api } from "../../api/client.ts";
import { to } from "../../lib/location.ts";
import { count } from "../../lib/text.ts";
import { Section } from "../../ui/page.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { TenantLink, Total } from "../../ui/values.tsx";

interface TopProps {
  title: string;
  column: string;
  by: "tenant" | "name";
  filters: { from: string; kind?: "model" };
}

type Row = UsageRow<TopProps["by"]>;

export function Top({ title, column, by, filters }: TopProps) {
  const top = useQuery({
    queryKey: ["top", by, filters],
    queryFn: () => api.usage.report({ ...filters, groupBy: [by], sort: "charge", limit: 5 }),
  });
  const linked = (row: Row, content: ReactNode) => (
    <Link href={to.ledger({ ...filters, [by]: row[by] })}>{content}</Link>
  );
  const columns: Column<Row>[] = [
    {
      title: column,
      look: "main",
      cell: (row) => (row.tenant ? <TenantLink id={row.tenant} /> : linked(row, row.name)),
    },
    { title: "Calls", look: "number", minor: true, cell: (row) => linked(row, count(row.calls)) },
    { title: "Margin", look: "number", cell: (row) => linked(row, <Total amount={row.margin} />) },
    { title: "Charge", look: "number", cell: (row) => linked(row, <Total amount={row.charge} />) },
  ];
  return (
    <Section title={title}>
      <Loaded query={top} rows={6}>
        {({ data }) => (
          <Table
            label={title}
            columns={columns}
            rows={data}
            keyOf={(row) => row[by] ?? ""}
            empty={<Empty title="No calls in these days" />}
          />
        )}
      </Loaded>
    </Section>
  );
}
