import type { Tenant } from "@tollway/client";
import { api } from "../../api/client.ts";
import { Action } from "../../ui/action.tsx";
import { PlanField } from "../../ui/plan-field.tsx";

export const ChangePlan = ({ tenant }: { tenant: Tenant }) => (
  <Action
    label="Change plan"
    title={`Change the plan of ${tenant.id}`}
    run={({ plan }) => api.tenants.set(tenant.id, { plan })}
    done="Plan changed"
  >
    <PlanField current={tenant.plan} />
    <p className="muted">
      It holds at once. What was spent in this period still counts, and terms that were set on this tenant
      itself stay.
    </p>
  </Action>
);

export function ToggleAccess({ tenant: { id, disabled } }: { tenant: Tenant }) {
  const verb = disabled ? "Enable" : "Disable";
  return (
    <Action
      // If someone else does it first, this dialog closes rather than turn into its opposite.
      key={verb}
      label={verb}
      title={`${verb} ${id}?`}
      confirm={`${verb} tenant`}
      isDangerous={!disabled}
      run={() => api.tenants.set(id, { disabled: !disabled })}
      done={`Tenant ${verb.toLowerCase()}d`}
    >
      <p>
        {disabled
          ? "Its keys, logins and connected agents will work again."
          : "All its keys, logins and connected agents will be refused until you enable it again."}
      </p>
    </Action>
  );
}
