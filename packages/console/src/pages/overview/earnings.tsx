import { useQuery } from "@tanstack/react-query";
import { lazy, Suspense, useState } from "react";
import { Link, useLocation } from "wouter";
import { api } from "../../api/client.ts";
import { to } from "../../lib/location.ts";
import { isPositive, share } from "../../lib/money.ts";
import { count, percent } from "../../lib/text.ts";
import { day, daysAfter } from "../../lib/time.ts";
import { Loaded } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Total } from "../../ui/values.tsx";
import { type Day, everyDay, type Figures, MEASURES, totalOf } from "./days.ts";

const Chart = lazy(() => import("./chart.tsx"));

const entriesOf = (date: string) => to.ledger({ from: date, to: daysAfter(date, 1) });

const COLUMNS: Column<Day>[] = [
  { title: "Day (UTC)", look: "main", cell: (row) => <Link href={entriesOf(row.day)}>{day(row.day)}</Link> },
  { title: "Calls", look: "number", minor: true, cell: ({ calls }) => count(calls) },
  ...MEASURES.map(({ name, label }): Column<Day> => ({
    title: label,
    look: "number",
    cell: (row) => <Total amount={row[name]} />,
  })),
];

const Headline = ({ figures, href }: { figures: Figures; href: string }) => (
  <div className="headline">
    {MEASURES.map(({ name, label }) => (
      <Link key={name} href={href}>
        <span className={`key ${name}`}>{label}</span>
        <strong>
          <Total amount={figures[name]} />{" "}
          {name === "margin" && isPositive(figures.charge) && (
            <small>{percent(share(figures.margin, figures.charge))}</small>
          )}
        </strong>
      </Link>
    ))}
    <Link href={href}>
      <span>Calls</span>
      <strong className="number">{count(figures.calls)}</strong>
    </Link>
  </div>
);

function ByDay({ days, from }: { days: Day[]; from: string }) {
  const [index, pointAt] = useState<number>();
  const [, navigate] = useLocation();
  const pointed = index === undefined ? undefined : days[index];
  return (
    <>
      <Headline figures={pointed ?? totalOf(days)} href={to.ledger({ from })} />
      <div className="chart" onClick={() => pointed && navigate(entriesOf(pointed.day))}>
        {pointed && <small>{day(pointed.day)}</small>}
        <Suspense>
          <Chart days={days} onPoint={pointAt} />
        </Suspense>
      </div>
      <details>
        <summary>Day by day</summary>
        <Table label="Day by day" columns={COLUMNS} rows={days.toReversed()} keyOf={(row) => row.day} />
      </details>
    </>
  );
}

export function Earnings({ from, dayCount }: { from: string; dayCount: number }) {
  const days = useQuery({
    queryKey: ["days", from],
    queryFn: async () => everyDay((await api.usage.report({ from, groupBy: ["day"] })).data, from, dayCount),
  });
  return (
    <section className="earnings" aria-label="Charge, cost and margin">
      <Loaded query={days} rows={9}>
        {(loaded) => <ByDay days={loaded} from={from} />}
      </Loaded>
    </section>
  );
}
