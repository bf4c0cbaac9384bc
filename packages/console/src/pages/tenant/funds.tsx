import { useQuery } from "@tanstack/react-query";
import type { Tenant } from "@tollway/client";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { api } from "../../api/client.ts";
import { to } from "../../lib/location.ts";
import { isPositive, minus, roughly, sum } from "../../lib/money.ts";
import { windowStart } from "../../lib/periods.ts";
import { Meter } from "../../ui/meter.tsx";
import { Section } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Money, Time, Total } from "../../ui/values.tsx";

interface FundProps {
  name: string;
  /** Null for no cap. */
  left: string | null;
  spent: string;
  held: string;
  href: string;
}

function Fund({ name, left, spent, held, href }: FundProps) {
  const limit = left === null ? null : sum([left, spent]);
  const isNone = limit !== null && !isPositive(limit);
  let figure: ReactNode = isNone ? "None" : "No cap";
  if (left !== null && !isNone) {
    figure = (
      <>
        <Total amount={left} /> <small>left</small>
      </>
    );
  }
  return (
    <Link href={href} className="card fund">
      <span className="muted">{name}</span>
      <strong className={isNone ? "muted" : undefined}>{figure}</strong>
      <Meter spent={limit ? spent : "0"} held={limit ? held : "0"} limit={limit && !isNone ? limit : "1"} />
      <small>
        {roughly(spent)} spent{isPositive(held) && `, ${roughly(held)} held`}
      </small>
    </Link>
  );
}

/** Holds are set against the funds as a whole. They are shown where they would be paid from. */
function spread(held: string, ...lefts: string[]): string[] {
  let rest = held;
  const parts = lefts.map((left) => {
    const part = isPositive(minus(rest, left)) ? left : rest;
    rest = minus(rest, part);
    return part;
  });
  return [...parts, rest];
}

export function Funds({ tenant: { id, funds, included, periodAnchor } }: { tenant: Tenant }) {
  const from = windowStart(included?.period ?? "month", funds.resetsAt, periodAnchor);
  const paid = useQuery({
    queryKey: ["paid", id, from],
    queryFn: async () => (await api.usage.report({ tenant: id, from })).data[0]?.paidFrom ?? null,
    refetchInterval: 5000,
  });
  const [onIncluded = "0", onCredit = "0", onOverage = "0"] = spread(
    funds.held,
    funds.included,
    funds.credit,
  );
  const href = to.ledger({ tenant: id, from });
  const about = (
    <>
      {funds.resetsAt ? "This period ends " : "These do not reset"}
      {funds.resetsAt && <Time at={funds.resetsAt} />}
      {isPositive(funds.held) && (
        <>
          . Calls in progress hold <Money amount={funds.held} />
        </>
      )}
      .
    </>
  );
  return (
    <Section title="Funds" about={about}>
      <Loaded query={paid} rows={3}>
        {(spent) => (
          <div className="funds">
            <Fund
              name="Included"
              left={funds.included}
              spent={spent?.included ?? "0"}
              held={onIncluded}
              href={href}
            />
            <Fund
              name="Credit"
              left={funds.credit}
              spent={spent?.credit ?? "0"}
              held={onCredit}
              href={href}
            />
            <Fund
              name="Overage"
              left={funds.overage === "unlimited" ? null : funds.overage}
              spent={spent?.overage ?? "0"}
              held={onOverage}
              href={href}
            />
          </div>
        )}
      </Loaded>
    </Section>
  );
}
