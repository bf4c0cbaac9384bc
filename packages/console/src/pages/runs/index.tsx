import type { RunSummary } from "@tollway/client";
import { Link } from "wouter";
import { api } from "../../api/client.ts";
import { usePaged } from "../../api/paged.ts";
import { to, useFilters } from "../../lib/location.ts";
import { capitalized } from "../../lib/text.ts";
import { Page, Tabs } from "../../ui/page.tsx";
import { RunStatus } from "../../ui/run-status.tsx";
import { Empty } from "../../ui/states.tsx";
import { type Column, PagedTable } from "../../ui/table.tsx";
import { TenantFilter } from "../../ui/tenant-picker.tsx";
import { TenantLink, Time, Total } from "../../ui/values.tsx";
import { StartRun } from "./start-run.tsx";

const STATUSES = [undefined, "waiting", "running", "queued", "ended"] as const;

const COLUMNS: Column<RunSummary>[] = [
  { title: "Started (UTC)", minor: true, cell: ({ createdAt }) => <Time at={createdAt} /> },
  {
    title: "Goal",
    look: "main",
    cell: ({ tenant, id, title }) => <Link href={to.run(tenant, id)}>{title}</Link>,
  },
  { title: "Status", cell: (run) => <RunStatus run={run} /> },
  { title: "Tenant", minor: true, cell: ({ tenant }) => <TenantLink id={tenant} /> },
  { title: "Model", minor: true, cell: ({ model }) => model },
  { title: "Steps", look: "number", minor: true, cell: ({ steps }) => steps },
  {
    title: "Charge",
    look: "number",
    cell: ({ tenant, id, charge }) => (
      <Link href={to.ledger({ tenant, run: id })}>
        <Total amount={charge} />
      </Link>
    ),
  },
];

export default function Runs() {
  const [{ tenant, ...filters }, change] = useFilters(["status", "tenant"]);
  const status = STATUSES.find((each) => each === filters.status);
  const runs = usePaged(["runs", status, tenant], (paging) => api.runs.list({ status, tenant, ...paging }), {
    refetchInterval: 3000,
  });
  const tabs = STATUSES.map((each) => ({
    label: capitalized(each ?? "all"),
    href: to.runs({ status: each, tenant }),
    isCurrent: each === status,
  }));
  return (
    <Page
      title="Runs"
      about="Agents that Tollway runs for your tenants."
      actions={
        <>
          <TenantFilter value={tenant} onChange={(typed) => change({ tenant: typed })} />
          <StartRun tenant={tenant} />
        </>
      }
    >
      <Tabs label="Status" tabs={tabs} />
      <PagedTable
        label="Runs"
        list={runs}
        keyOf={({ credential }) => credential}
        columns={COLUMNS}
        empty={
          <Empty title={status ? `No ${status} runs` : "No runs yet"}>
            {!status &&
              "A run works toward a goal with a tenant’s models and tools, within limits that you set."}
          </Empty>
        }
      />
    </Page>
  );
}
