import type { Topology } from "@tollway/client";
import { capitalized } from "../../lib/text.ts";
import { Section } from "../../ui/page.tsx";
import { byId, Table } from "../../ui/table.tsx";
import { Money, None } from "../../ui/values.tsx";

const bound = (amount: string | null) =>
  amount === null ? <None>No limit</None> : <Money amount={amount} />;

export const Spend = ({ spend }: Topology) => (
  <Section title="The most that can be charged" about="A plan’s figures leave out any credit that you grant.">
    <Table
      label="Bounds on spend"
      rows={spend}
      keyOf={({ plan }) => plan}
      columns={[
        { title: "Plan", look: "main", cell: ({ plan }) => plan },
        { title: "A user, a day", look: "number", minor: true, cell: ({ perUser }) => bound(perUser.day) },
        { title: "A tenant, a day", look: "number", cell: ({ perTenant }) => bound(perTenant.day) },
        { title: "A tenant, a month", look: "number", cell: ({ perTenant }) => bound(perTenant.month) },
      ]}
    />
  </Section>
);

export const Hosts = ({ hosts }: Topology) => (
  <Section title="Where data goes">
    <Table
      label="Hosts"
      rows={hosts}
      keyOf={byId}
      columns={[
        { title: "Host", cell: ({ name }) => name },
        { title: "Address", minor: true, cell: ({ address }) => <code title={address}>{address}</code> },
        {
          title: "Location",
          minor: true,
          cell: ({ location }) => (location ? capitalized(location) : <None />),
        },
        {
          title: "Gets",
          look: "prose",
          cell: ({ gets, identity }) => (
            <>
              <div>{gets}</div>
              <small>Identity: {identity}</small>
            </>
          ),
        },
      ]}
    />
  </Section>
);

export const Stored = ({ stored }: Topology) => (
  <Section title="What is stored">
    <Table
      label="Stored records"
      rows={stored}
      keyOf={({ what }) => what}
      columns={[
        { title: "Record", look: "prose", cell: ({ what }) => capitalized(what) },
        { title: "Kept", look: "prose", cell: ({ kept }) => capitalized(kept) },
      ]}
    />
  </Section>
);
