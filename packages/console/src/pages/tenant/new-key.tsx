import { useQuery } from "@tanstack/react-query";
import type { Key } from "@tollway/client";
import { api } from "../../api/client.ts";
import { modelsQuery } from "../../api/catalog.ts";
import { Action } from "../../ui/action.tsx";
import { CallSnippet } from "../../ui/call-snippet.tsx";
import { Code } from "../../ui/code.tsx";
import { AmountInput, Check, Field, type Values } from "../../ui/form.tsx";

type Period = NonNullable<Key["budgets"]>[number]["period"];

const settingsOf = ({ name, user, limit, period, expiresAt, actAs, approver }: Values) => ({
  name,
  user,
  expiresAt,
  actAs: Boolean(actAs),
  approver: Boolean(approver),
  budgets: limit ? [{ limit, period: period as Period }] : undefined,
});

function Secret({ tenant, secret }: { tenant: string; secret: string }) {
  const model = useQuery(modelsQuery(tenant)).data?.find(({ name }) => !name.includes("*"));
  return (
    <>
      <p>Copy the secret now. Tollway keeps only its hash, so it cannot be shown again.</p>
      <Code label="Secret">{secret}</Code>
      {model && (
        <>
          <p>To try it:</p>
          <CallSnippet secret={secret} model={model.name} />
        </>
      )}
    </>
  );
}

export const NewKey = ({ tenant }: { tenant: string }) => (
  <Action
    label="New key"
    title={`New key for ${tenant}`}
    confirm="Create key"
    run={(values) => api.keys.create(tenant, settingsOf(values))}
    show={({ secret }) => <Secret tenant={tenant} secret={secret} />}
  >
    <Field label="Name">
      <input name="name" maxLength={500} autoComplete="off" />
    </Field>
    <div className="fields">
      <Field label="User" hint="Optional. Its calls are theirs.">
        <input name="user" maxLength={200} autoComplete="off" />
      </Field>
      <Field label="Expires" hint="Optional. At 00:00 UTC.">
        <input name="expiresAt" type="date" />
      </Field>
      <Field label="Budget" hint="Optional. On top of the tenant’s.">
        <AmountInput name="limit" />
      </Field>
      <Field label="Period">
        <select name="period" defaultValue="month">
          {["hour", "day", "week", "month", "total"].map((period) => (
            <option key={period}>{period}</option>
          ))}
        </select>
      </Field>
    </div>
    <div className="checks">
      <Check name="actAs" label="May name any user in x-tollway-user" />
      <Check name="approver" label="May decide this tenant’s approvals" />
    </div>
  </Action>
);
