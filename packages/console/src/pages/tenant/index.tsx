import { useQuery } from "@tanstack/react-query";
import { api } from "../../api/client.ts";
import { to, useSegments } from "../../lib/location.ts";
import { Status } from "../../ui/badge.tsx";
import { Page, Tabs } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";
import { ChangePlan, ToggleAccess } from "./changes.tsx";
import { Connections } from "./connections.tsx";
import { GrantCredit } from "./credits.tsx";
import { Keys } from "./keys.tsx";
import { Memories } from "./memories.tsx";
import { Providers } from "./providers.tsx";
import { Summary } from "./summary.tsx";
import "./tenant.css";

const TABS = [
  { path: "", label: "Summary", Tab: Summary },
  { path: "keys", label: "Keys", Tab: Keys },
  { path: "agents", label: "Agents", Tab: Connections },
  { path: "providers", label: "Providers", Tab: Providers },
  { path: "memories", label: "Memories", Tab: Memories },
];

export default function TenantPage() {
  const [id = "", path = ""] = useSegments();
  const query = useQuery({
    queryKey: ["tenant", id],
    queryFn: () => api.tenants.get(id),
    refetchInterval: 5000,
  });
  const tenant = query.data;
  const { Tab } = TABS.find((tab) => tab.path === path) ?? { Tab: Summary };
  const tabs = TABS.map((tab) => ({ ...tab, href: to.tenant(id, tab.path), isCurrent: tab.Tab === Tab }));
  return (
    <Page
      title={tenant?.name || id}
      back={{ label: "Tenants", href: "/tenants" }}
      badge={tenant?.disabled && <Status of="disabled" />}
      actions={
        tenant && (
          <>
            <ToggleAccess tenant={tenant} />
            <ChangePlan tenant={tenant} />
            <GrantCredit tenant={tenant} />
          </>
        )
      }
    >
      {tenant && <Tabs label="About this tenant" tabs={tabs} />}
      <Loaded query={query}>{(loaded) => <Tab key={id} tenant={loaded} />}</Loaded>
    </Page>
  );
}
