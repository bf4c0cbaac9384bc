import type { Memory, Tenant } from "@tollway/client";
import { api } from "../../api/client.ts";
import { usePaged } from "../../api/paged.ts";
import { useFilters } from "../../lib/location.ts";
import { Action } from "../../ui/action.tsx";
import { TextFilter } from "../../ui/filters.tsx";
import { Field } from "../../ui/form.tsx";
import { Section } from "../../ui/page.tsx";
import { Empty } from "../../ui/states.tsx";
import { byId, type Column, PagedTable } from "../../ui/table.tsx";
import { None, Time } from "../../ui/values.tsx";

const Changes = ({ tenant, memory: { id, text, expiresAt } }: { tenant: string; memory: Memory }) => (
  <>
    <Action
      label="Edit"
      title="Correct this memory"
      confirm="Save"
      run={(values) => api.memories.correct(tenant, id, { text: values.text ?? "", expiresAt })}
      done="Memory corrected"
    >
      <Field label="Text">
        <textarea name="text" rows={5} required defaultValue={text} />
      </Field>
    </Action>
    <Action
      label="Delete"
      title="Delete this memory?"
      isDangerous
      run={() => api.memories.delete(tenant, id)}
      done="Memory deleted"
    >
      <p className="notice written">{text}</p>
      <p>Agents will no longer recall it. It cannot be undone.</p>
    </Action>
  </>
);

export function Memories({ tenant: { id } }: { tenant: Tenant }) {
  const [filters, change] = useFilters(["q", "user"]);
  const memories = usePaged(["memories", id, filters], (paging) =>
    api.memories.list(id, { ...filters, ...paging }),
  );
  const columns: Column<Memory>[] = [
    { title: "Memory", look: "prose", cell: ({ text }) => <span className="written">{text}</span> },
    { title: "User", minor: true, cell: ({ user }) => user ?? <None /> },
    { title: "Updated", minor: true, cell: ({ updatedAt }) => <Time at={updatedAt} dayOnly /> },
    { title: "", cell: (memory) => <Changes tenant={id} memory={memory} /> },
  ];
  return (
    <Section
      title="Memories"
      about="What agents have noted about this tenant’s users, to recall in later runs."
    >
      <div className="row">
        <TextFilter label="Search" type="search" value={filters.q} onChange={(q) => change({ q })} />
        <TextFilter label="User" value={filters.user} onChange={(user) => change({ user })} />
      </div>
      <PagedTable
        label="Memories"
        list={memories}
        keyOf={byId}
        columns={columns}
        empty={<Empty title={filters.q || filters.user ? "No memory matches" : "No memories yet"} />}
      />
    </Section>
  );
}
