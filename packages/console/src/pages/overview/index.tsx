import { useQuery } from "@tanstack/react-query";
import { api } from "../../api/client.ts";
import { useFilters } from "../../lib/location.ts";
import { daysAfter, today } from "../../lib/time.ts";
import { Page, Tabs } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Earnings } from "./earnings.tsx";
import { FirstSteps } from "./first-steps.tsx";
import { Attention, Problems, Providers } from "./health.tsx";
import { NearLimits } from "./near-limits.tsx";
import "./overview.css";
import { Top } from "./top.tsx";

const RANGES = [7, 30, 90];

function Figures({ dayCount }: { dayCount: number }) {
  const from = daysAfter(today(), 1 - dayCount);
  return (
    <div className="sections">
      <Attention />
      <Earnings from={from} dayCount={dayCount} />
      <div className="pair">
        <Top title="Top tenants" column="Tenant" by="tenant" filters={{ from }} />
        <Top title="Top models" column="Model" by="name" filters={{ from, kind: "model" }} />
      </div>
      <NearLimits />
      <div className="pair">
        <Providers />
        <Problems />
      </div>
    </div>
  );
}

export default function Overview() {
  const [{ days }] = useFilters(["days"]);
  const dayCount = RANGES.find((range) => String(range) === days) ?? 30;
  const hasEntries = useQuery({
    queryKey: ["has entries"],
    queryFn: async () => (await api.ledger.list({ limit: 1 })).data.length > 0,
    refetchInterval: ({ state }) => !state.data && 2000,
  });
  const ranges = RANGES.map((range) => ({
    label: `${range} days`,
    href: `/?days=${range}`,
    isCurrent: range === dayCount,
  }));
  return (
    <Page
      title="Overview"
      about={hasEntries.data === false && "No calls yet. Three steps lead to the first."}
      actions={hasEntries.data && <Tabs label="Range" look="segments" tabs={ranges} />}
    >
      <Loaded query={hasEntries} rows={9}>
        {(has) => (has ? <Figures dayCount={dayCount} /> : <FirstSteps />)}
      </Loaded>
    </Page>
  );
}
