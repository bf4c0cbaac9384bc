import { useQuery } from "@tanstack/react-query";
import { api } from "../../api/client.ts";
import { useFilters } from "../../lib/location.ts";
import { TextFilter } from "../../ui/filters.tsx";
import { Page } from "../../ui/page.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { TenantFilter } from "../../ui/tenant-picker.tsx";
import { Models } from "./models.tsx";
import { Tools } from "./tools.tsx";

export default function Catalog() {
  const [{ tenant: typed, user }, change] = useFilters(["tenant", "user"]);
  const chosen = useQuery({
    queryKey: ["chosen tenant", typed],
    queryFn: async () =>
      (typed ? await api.tenants.get(typed) : (await api.tenants.list({ limit: 1 })).data[0]) ?? null,
  });
  const tenant = chosen.data;
  return (
    <Page
      title="Tools and models"
      about={`What ${tenant ? tenant.name || tenant.id : "a tenant"} can call, and at what price.`}
      actions={
        <>
          <TenantFilter
            value={typed}
            placeholder={tenant?.id}
            onChange={(value) => change({ tenant: value })}
          />
          <TextFilter label="User" value={user} onChange={(value) => change({ user: value })} />
        </>
      }
    >
      <Loaded query={chosen}>
        {(loaded) =>
          loaded ? (
            <div className="sections">
              <Models tenant={loaded.id} user={user} />
              <Tools tenant={loaded.id} user={user} />
            </div>
          ) : (
            <Empty title="No tenants yet">This page shows what a given tenant sees.</Empty>
          )
        }
      </Loaded>
    </Page>
  );
}
