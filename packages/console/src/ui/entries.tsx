import type { Entry } from "@tollway/client";
import { Link } from "wouter";
import { to } from "../lib/location.ts";
import { decimalsOf } from "../lib/money.ts";
import { count } from "../lib/text.ts";
import { Badge, Status } from "./badge.tsx";
import { Empty } from "./states.tsx";
import { byId, type Column, Table } from "./table.tsx";
import { Money, None, TenantLink, Time } from "./values.tsx";

/** Says only what is out of the ordinary. */
export const EntryBadges = ({ entry }: { entry: Entry }) => (
  <>
    {entry.kind === "refund" && <Status of="refund" />}
    {entry.status !== "ok" && <Status of={entry.status} />}
    {entry.estimated && <Badge tone="warn">Estimate</Badge>}
  </>
);

const tokensOf = ({ usage }: Entry) => usage.input + usage.cacheRead + usage.cacheWrite + usage.output;

const callCell = (entry: Entry) => (
  <>
    <Link href={to.entry(entry.id)}>{entry.name}</Link>
    {entry.kind === "tool" && <Badge>Tool</Badge>}
    <EntryBadges entry={entry} />
    <small className="on-phone">
      <Time at={entry.endedAt} /> · {entry.tenant}
    </small>
  </>
);

interface EntriesProps {
  entries: Entry[];
  /** The titles of columns to leave out. */
  without?: string[];
  empty: { title: string; hint?: string };
}

export function Entries({ entries, without = [], empty }: EntriesProps) {
  const amounts = (title: string, field: "cost" | "charge"): Column<Entry> => {
    const decimals = Math.max(...entries.map((entry) => decimalsOf(entry[field])));
    return { title, look: "number", cell: (entry) => <Money amount={entry[field]} decimals={decimals} /> };
  };
  const columns: Column<Entry>[] = [
    { title: "Time (UTC)", minor: true, cell: ({ endedAt }) => <Time at={endedAt} /> },
    { title: "Call", look: "main", cell: callCell },
    { title: "Provider", minor: true, cell: ({ provider }) => <None>{provider}</None> },
    { title: "Tenant", minor: true, cell: ({ tenant }) => <TenantLink id={tenant} /> },
    { title: "User", minor: true, cell: ({ user }) => user ?? <None /> },
    {
      title: "Tokens",
      look: "number",
      minor: true,
      cell: (entry) => (tokensOf(entry) ? count(tokensOf(entry)) : <None />),
    },
    { ...amounts("Cost", "cost"), minor: true },
    amounts("Charge", "charge"),
  ];
  return (
    <Table
      label="Entries"
      columns={columns.filter(({ title }) => !without.includes(title))}
      rows={entries}
      keyOf={byId}
      empty={<Empty title={empty.title}>{empty.hint}</Empty>}
    />
  );
}
