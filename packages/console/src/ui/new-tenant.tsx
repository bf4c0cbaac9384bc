import { useLocation } from "wouter";
import { nullIf } from "../api/cache.ts";
import { api } from "../api/client.ts";
import { to } from "../lib/location.ts";
import { Action } from "./action.tsx";
import { Field, type Values } from "./form.tsx";
import { PlanField } from "./plan-field.tsx";

async function create({ id = "", name, plan }: Values) {
  // The same request changes a tenant that exists, and that would be a customer's plan.
  if (await api.tenants.get(id).catch(nullIf(404))) throw new Error(`There is already a tenant "${id}".`);
  return api.tenants.set(id, { name, plan });
}

export function NewTenant() {
  const [, navigate] = useLocation();
  return (
    <Action
      label="New tenant"
      look="primary"
      title="New tenant"
      confirm="Create tenant"
      run={create}
      onDone={({ id }) => navigate(to.tenant(id, "keys"))}
    >
      <Field label="Id" hint="The customer’s id in your own product. It cannot be changed.">
        <input name="id" required maxLength={200} autoComplete="off" />
      </Field>
      <Field label="Name">
        <input name="name" maxLength={500} autoComplete="off" />
      </Field>
      <PlanField />
    </Action>
  );
}
