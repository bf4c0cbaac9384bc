import { useQuery } from "@tanstack/react-query";
import { Link } from "wouter";
import { modelsQuery } from "../../api/catalog.ts";
import { api } from "../../api/client.ts";
import { to } from "../../lib/location.ts";
import { shellWord } from "../../lib/text.ts";
import { CallSnippet } from "../../ui/call-snippet.tsx";
import { Code } from "../../ui/code.tsx";
import { NewTenant } from "../../ui/new-tenant.tsx";
import { Section } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";

async function readProgress() {
  const tenant = (await api.tenants.list({ limit: 1 })).data[0]?.id;
  const hasKey = tenant !== undefined && (await api.keys.list(tenant, { limit: 1 })).data.length > 0;
  return { tenant, hasKey };
}

function FirstCall({ tenant }: { tenant: string }) {
  const models = useQuery(modelsQuery(tenant));
  return (
    <Loaded query={models} rows={2}>
      {(all) => <CallSnippet model={all.find(({ name }) => !name.includes("*"))?.name ?? "MODEL"} />}
    </Loaded>
  );
}

function Steps({ tenant, hasKey }: Awaited<ReturnType<typeof readProgress>>) {
  const steps = [
    {
      title: "Create a tenant",
      about: "A tenant is one of your customers. Its plan sets its prices and limits.",
      action: <NewTenant />,
      snippet: <Code label="Command">tollway tenants set acme --name Acme</Code>,
    },
    {
      title: "Give it a key",
      about: "The key opens the model gateway and /mcp.",
      action: tenant && (
        <Link className="button" href={to.tenant(tenant, "keys")}>
          Go to its keys
        </Link>
      ),
      snippet: <Code label="Command">{`KEY=$(tollway keys create ${shellWord(tenant ?? "")})`}</Code>,
    },
    {
      title: "Make a call",
      about: "Send the key’s secret as the bearer token, from a shell or from any OpenAI SDK.",
      snippet: tenant && <FirstCall tenant={tenant} />,
    },
  ];
  const next = hasKey ? 2 : tenant ? 1 : 0;
  return (
    <ol className="first-steps">
      {steps.map(({ title, about, action, snippet }, index) => (
        <li
          key={title}
          className="card"
          aria-current={index === next ? "step" : undefined}
          data-done={index < next}
        >
          <Section title={title} about={about} actions={index === next && action}>
            {index === next && snippet}
          </Section>
        </li>
      ))}
    </ol>
  );
}

export function FirstSteps() {
  const progress = useQuery({ queryKey: ["first steps"], queryFn: readProgress, refetchInterval: 2000 });
  return <Loaded query={progress}>{(loaded) => <Steps {...loaded} />}</Loaded>;
}
