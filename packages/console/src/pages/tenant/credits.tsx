import type { Grant, Tenant } from "@tollway/client";
import { api } from "../../api/client.ts";
import { usePaged } from "../../api/paged.ts";
import { dollars } from "../../lib/money.ts";
import { isPast } from "../../lib/time.ts";
import { Action } from "../../ui/action.tsx";
import { Status } from "../../ui/badge.tsx";
import { AmountInput, Field } from "../../ui/form.tsx";
import { Section } from "../../ui/page.tsx";
import { byId, type Column, PagedTable } from "../../ui/table.tsx";
import { Time, Total } from "../../ui/values.tsx";

export const GrantCredit = ({ tenant }: { tenant: Tenant }) => (
  <Action
    label="Grant credit"
    look="primary"
    title={`Grant credit to ${tenant.id}`}
    run={({ amount = "", expiresAt }, id) => api.credits.grant(tenant.id, { id, amount, expiresAt })}
    done="Credit granted"
  >
    <div className="fields">
      <Field label="Amount">
        <AmountInput name="amount" required />
      </Field>
      <Field label="Expires" hint="Optional. At 00:00 UTC.">
        <input name="expiresAt" type="date" />
      </Field>
    </div>
    <p className="muted">Credit is spent after what the plan includes, and before any overage.</p>
  </Action>
);

const VoidGrant = ({ tenant, grant }: { tenant: string; grant: Grant }) => (
  <Action
    label="Void"
    title="Void this credit?"
    confirm="Void credit"
    isDangerous
    run={() => api.credits.void(tenant, grant.id)}
    done="Credit voided"
  >
    <p>
      This takes back the <strong>{dollars(grant.left)}</strong> that is left of <code>{grant.id}</code>. It
      cannot be undone.
    </p>
  </Action>
);

const endOf = ({ voidedAt, expiresAt }: Grant) =>
  voidedAt ? "voided" : isPast(expiresAt) ? "expired" : null;

function nameCell(grant: Grant) {
  const end = endOf(grant);
  return (
    <>
      <code>{grant.id}</code>
      {end && <Status of={end} />}
    </>
  );
}

export function Credits({ tenant }: { tenant: string }) {
  const grants = usePaged(["credits", tenant], (paging) => api.credits.list(tenant, paging));
  if (!grants.error && !grants.data?.length) return null;
  const columns: Column<Grant>[] = [
    { title: "Grant", look: "main", cell: nameCell },
    { title: "Granted", minor: true, cell: ({ createdAt }) => <Time at={createdAt} dayOnly /> },
    { title: "Expires", minor: true, cell: ({ expiresAt }) => <Time at={expiresAt} dayOnly /> },
    { title: "Amount", look: "number", cell: ({ amount }) => <Total amount={amount} /> },
    { title: "Left", look: "number", cell: ({ left }) => <Total amount={left} /> },
    { title: "", cell: (grant) => !endOf(grant) && <VoidGrant tenant={tenant} grant={grant} /> },
  ];
  return (
    <Section title="Credit grants">
      <PagedTable label="Credit grants" list={grants} keyOf={byId} columns={columns} />
    </Section>
  );
}
