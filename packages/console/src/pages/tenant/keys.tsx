import type { Key, Tenant } from "@tollway/client";
import { api } from "../../api/client.ts";
import { usePaged } from "../../api/paged.ts";
import { dollars } from "../../lib/money.ts";
import { eachPeriod } from "../../lib/periods.ts";
import { isPast } from "../../lib/time.ts";
import { Action } from "../../ui/action.tsx";
import { Status } from "../../ui/badge.tsx";
import { Section } from "../../ui/page.tsx";
import { Empty } from "../../ui/states.tsx";
import { byId, type Column, PagedTable } from "../../ui/table.tsx";
import { None, Time } from "../../ui/values.tsx";
import { NewKey } from "./new-key.tsx";

const statusOf = ({ revokedAt, expiresAt }: Key) =>
  revokedAt ? "revoked" : isPast(expiresAt) ? "expired" : "active";

function termsOf({ user, actAs, approver, budgets, models, tools }: Key) {
  const terms = [
    user && `user ${user}`,
    actAs && "any user",
    approver && "approver",
    ...(budgets ?? []).map(({ limit, period }) => `${dollars(String(limit))} ${eachPeriod(period)}`),
    models && `models ${models.join(", ") || "none"}`,
    tools && `tools ${tools.join(", ") || "none"}`,
  ];
  const text = terms.filter(Boolean).join(" · ");
  return text ? <span title={text}>{text}</span> : <None />;
}

const RevokeKey = ({ id, name, hint }: Key) => (
  <Action
    label="Revoke"
    title="Revoke this key?"
    confirm="Revoke key"
    isDangerous
    run={() => api.keys.revoke(id)}
    done="Key revoked"
  >
    <p>
      <strong>{name || id}</strong>, which ends in <code>{hint}</code>, stops working at once, and so does
      every pass made from it. It cannot be undone.
    </p>
  </Action>
);

const COLUMNS: Column<Key>[] = [
  {
    title: "Name",
    look: "main",
    cell: ({ id, name }) => <span title={id}>{name || <code>{id}</code>}</span>,
  },
  { title: "Secret", cell: ({ hint }) => <code>tw_…{hint}</code> },
  { title: "Terms", minor: true, cell: termsOf },
  { title: "Created", minor: true, cell: ({ createdAt }) => <Time at={createdAt} dayOnly /> },
  { title: "Expires", minor: true, cell: ({ expiresAt }) => <Time at={expiresAt} dayOnly /> },
  { title: "Status", cell: (key) => <Status of={statusOf(key)} /> },
  { title: "", cell: (key) => !key.revokedAt && <RevokeKey {...key} /> },
];

export function Keys({ tenant: { id } }: { tenant: Tenant }) {
  const keys = usePaged(["keys", id], (paging) => api.keys.list(id, paging));
  return (
    <Section
      title="Keys"
      about="A key opens both the model gateway and /mcp."
      actions={<NewKey tenant={id} />}
    >
      <PagedTable
        label="Keys"
        list={keys}
        keyOf={byId}
        columns={COLUMNS}
        empty={<Empty title="No keys yet">Make one for this tenant’s first call.</Empty>}
      />
    </Section>
  );
}
