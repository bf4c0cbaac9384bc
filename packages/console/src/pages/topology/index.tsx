import { useQuery } from "@tanstack/react-query";
import type { Topology } from "@tollway/client";
import { TriangleAlert } from "lucide-react";
import { api } from "../../api/client.ts";
import { useFilters } from "../../lib/location.ts";
import { plural } from "../../lib/text.ts";
import { Page, Section } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";
import { TenantFilter } from "../../ui/tenant-picker.tsx";
import { Picture } from "./picture.tsx";
import { Hosts, Spend, Stored } from "./tables.tsx";
import "./topology.css";

const Warnings = ({ warnings }: Topology) => (
  <Section title={warnings.length > 0 ? plural(warnings.length, "warning") : "No warnings"}>
    <ul className="warnings">
      {warnings.map(({ message, cure }, index) => (
        <li key={index}>
          <TriangleAlert className="warned" />
          <div>
            <p>{message}</p>
            <p className="muted">{cure}</p>
          </div>
        </li>
      ))}
    </ul>
  </Section>
);

export default function TopologyPage() {
  const [{ tenant }, change] = useFilters(["tenant"]);
  const query = useQuery({ queryKey: ["topology", tenant], queryFn: () => api.topology.get({ tenant }) });
  return (
    <Page
      title="Topology"
      about={`Where everything runs, and what ${tenant ? "this tenant’s calls" : "it"} can reach.`}
      actions={<TenantFilter value={tenant} onChange={(typed) => change({ tenant: typed })} />}
    >
      <Loaded query={query} rows={8}>
        {(topology) => (
          <div className="sections">
            <Picture topology={topology} />
            <Warnings {...topology} />
            <Hosts {...topology} />
            {topology.spend.length > 0 && <Spend {...topology} />}
            <Stored {...topology} />
            <Section title="What this leaves out">
              {topology.leavesOut.map((text) => (
                <p key={text} className="muted">
                  {text}
                </p>
              ))}
            </Section>
          </div>
        )}
      </Loaded>
    </Page>
  );
}
