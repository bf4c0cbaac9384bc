import type { Entry } from "@tollway/client";
import { decimalsOf, isZero } from "../../lib/money.ts";
import { Section } from "../../ui/page.tsx";
import { Table } from "../../ui/table.tsx";
import { Money } from "../../ui/values.tsx";

export function Payment({ entry: { kind, paidFrom, grants = [] } }: { entry: Entry }) {
  const parts = [
    { fund: "Included", note: "in the plan", amount: paidFrom.included },
    ...grants.map(({ id, amount }) => ({ fund: "Credit", note: id, amount })),
    { fund: "Overage", note: "for the billing system", amount: paidFrom.overage },
  ].filter(({ amount }) => !isZero(amount));
  if (parts.length === 0) return null;

  const title = kind === "refund" ? "Given back to" : "Paid from";
  const decimals = Math.max(...parts.map(({ amount }) => decimalsOf(amount)));
  return (
    <Section title={title}>
      <Table
        label={title}
        rows={parts}
        keyOf={(_, index) => index}
        columns={[
          {
            title: "Fund",
            look: "prose",
            cell: ({ fund, note }) => (
              <>
                {fund} <small>{note}</small>
              </>
            ),
          },
          {
            title: "Amount",
            look: "number",
            cell: ({ amount }) => <Money amount={amount} decimals={decimals} />,
          },
        ]}
      />
    </Section>
  );
}
