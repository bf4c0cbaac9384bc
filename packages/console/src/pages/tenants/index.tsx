import { Link } from "wouter";
import { api } from "../../api/client.ts";
import { usePaged } from "../../api/paged.ts";
import { to, useFilters } from "../../lib/location.ts";
import { Status } from "../../ui/badge.tsx";
import { TextFilter } from "../../ui/filters.tsx";
import { NewTenant } from "../../ui/new-tenant.tsx";
import { Page } from "../../ui/page.tsx";
import { Empty } from "../../ui/states.tsx";
import { byId, PagedTable } from "../../ui/table.tsx";
import { None, Time } from "../../ui/values.tsx";

export default function Tenants() {
  const [{ q }, change] = useFilters(["q"]);
  const tenants = usePaged(["tenants", q], (paging) => api.tenants.list({ q, ...paging }));
  return (
    <Page title="Tenants" actions={<NewTenant />}>
      <div className="stack">
        <div className="row">
          <TextFilter label="Search" type="search" value={q} onChange={(typed) => change({ q: typed })} />
        </div>
        <PagedTable
          label="Tenants"
          list={tenants}
          keyOf={byId}
          columns={[
            {
              title: "Name",
              look: "main",
              cell: ({ id, name, disabled }) => (
                <>
                  <Link href={to.tenant(id)}>{name || id}</Link>
                  {disabled && <Status of="disabled" />}
                  {name && <small className="on-phone">{id}</small>}
                </>
              ),
            },
            { title: "Id", minor: true, cell: ({ id }) => <code>{id}</code> },
            { title: "Plan", cell: ({ plan }) => plan },
            {
              title: "Billing id",
              minor: true,
              cell: ({ billingId: id }) => (id ? <code>{id}</code> : <None />),
            },
            {
              title: "Created",
              look: "number",
              minor: true,
              cell: ({ createdAt }) => <Time at={createdAt} dayOnly />,
            },
          ]}
          empty={
            q ? (
              <Empty title="No tenant matches">The search looks at ids and names.</Empty>
            ) : (
              <Empty title="No tenants yet">A tenant is one of your customers, with a plan and keys.</Empty>
            )
          }
        />
      </div>
    </Page>
  );
}
