import { useQuery } from "@tanstack/react-query";
import type { Entry } from "@tollway/client";
import { Link } from "wouter";
import { api } from "../../api/client.ts";
import { to } from "../../lib/location.ts";
import { dollars, isPositive, sum } from "../../lib/money.ts";
import { Action } from "../../ui/action.tsx";
import { Badge } from "../../ui/badge.tsx";
import { AmountInput, Field } from "../../ui/form.tsx";
import { Section } from "../../ui/page.tsx";
import { Problem } from "../../ui/states.tsx";
import { byId, type Column, Table } from "../../ui/table.tsx";
import { Money, Time } from "../../ui/values.tsx";

/** A refund starts when its call did, which is how it is found. */
async function readRefunds({ id, tenant, startedAt }: Entry): Promise<Entry[]> {
  const end = new Date(Date.parse(startedAt) + 1).toISOString();
  const { data } = await api.ledger.list({ tenant, kind: "refund", from: startedAt, to: end, limit: 1000 });
  return data.filter(({ refundOf }) => refundOf === id);
}

export function useRefunds(entry: Entry) {
  const query = useQuery({ queryKey: ["refunds", entry.id], queryFn: () => readRefunds(entry) });
  const refunds = query.data ?? [];
  return { query, refunds, left: sum([entry, ...refunds].map(({ charge }) => charge)) };
}

export function RefundedBadge({ entry }: { entry: Entry }) {
  const { refunds, left } = useRefunds(entry);
  return refunds.length > 0 && <Badge tone="info">{isPositive(left) ? "Partly refunded" : "Refunded"}</Badge>;
}

export function Refund({ entry }: { entry: Entry }) {
  const { query, left } = useRefunds(entry);
  if (query.isPending || !isPositive(left)) return null;
  return (
    <Action
      label="Refund"
      title={`Refund ${entry.tenant}`}
      run={({ amount, reason = "" }, id) => api.ledger.refund(entry.id, { id, amount, reason })}
      done="Refunded"
    >
      <Field label="Amount" hint={`Up to ${dollars(left)}.`}>
        <AmountInput name="amount" required defaultValue={left} />
      </Field>
      <Field label="Reason">
        <input name="reason" required autoComplete="off" />
      </Field>
      <p className="muted">
        It goes back to the funds that paid, as an entry of its own, and cannot be undone.
      </p>
    </Action>
  );
}

const COLUMNS: Column<Entry>[] = [
  {
    title: "Reason",
    look: "main",
    cell: ({ id, reason }) => <Link href={to.entry(id)}>{reason || id}</Link>,
  },
  { title: "Time (UTC)", minor: true, cell: ({ endedAt }) => <Time at={endedAt} /> },
  { title: "Amount", look: "number", cell: ({ charge }) => <Money amount={charge} /> },
];

export function Refunds({ entry }: { entry: Entry }) {
  const { query, refunds, left } = useRefunds(entry);
  if (query.error) return <Problem error={query.error} retry={query.refetch} />;
  if (refunds.length === 0) return null;
  return (
    <Section title="Refunds" about={`${dollars(left)} of the charge stands.`}>
      <Table label="Refunds" columns={COLUMNS} rows={refunds} keyOf={byId} />
    </Section>
  );
}
