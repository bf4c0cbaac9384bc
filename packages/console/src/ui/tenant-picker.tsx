import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useId, useState } from "react";
import { api } from "../api/client.ts";
import { TextFilter, type TextFilterProps } from "./filters.tsx";

function Suggestions({ id, typed }: { id: string; typed: string | undefined }) {
  const { data: page } = useQuery({
    queryKey: ["tenant suggestions", typed],
    queryFn: () => api.tenants.list({ q: typed, limit: 10 }),
    placeholderData: keepPreviousData,
  });
  return (
    <datalist id={id}>
      {page?.data.map((tenant) => (
        <option key={tenant.id} value={tenant.id} label={tenant.name ?? undefined} />
      ))}
    </datalist>
  );
}

/** Takes a tenant's id, and suggests those whose id or name has what was typed. */
export function TenantFilter(props: Omit<TextFilterProps, "label">) {
  const id = useId();
  const [wasFocused, setFocused] = useState(false);
  return (
    <>
      <TextFilter label="Tenant" list={id} onFocus={() => setFocused(true)} {...props} />
      {wasFocused && <Suggestions id={id} typed={props.value} />}
    </>
  );
}

export function TenantInput({ value, onChange }: { value: string; onChange: (value: string) => void }) {
  const id = useId();
  return (
    <>
      <input
        name="tenant"
        list={id}
        autoComplete="off"
        required
        value={value}
        onChange={({ target }) => onChange(target.value)}
      />
      <Suggestions id={id} typed={value || undefined} />
    </>
  );
}
