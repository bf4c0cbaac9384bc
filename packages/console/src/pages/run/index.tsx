import { useQuery } from "@tanstack/react-query";
import type { Run } from "@tollway/client";
import { useMemo } from "react";
import { api } from "../../api/client.ts";
import { useSegments } from "../../lib/location.ts";
import { Action } from "../../ui/action.tsx";
import { Page, Section, WithAside } from "../../ui/page.tsx";
import { RunStatus } from "../../ui/run-status.tsx";
import { Loaded, Loading, Problem } from "../../ui/states.tsx";
import { Details, Plan } from "./aside.tsx";
import "./run.css";
import { stepsOf } from "./steps.ts";
import { Trajectory } from "./trajectory.tsx";
import { useEvents } from "./use-events.ts";
import { Waits } from "./waits.tsx";

const TITLE_LENGTH = 80;

const titleOf = ({ goal }: Run) =>
  goal.length > TITLE_LENGTH ? `${goal.slice(0, TITLE_LENGTH).trimEnd()}…` : goal;

const Cancel = ({ run }: { run: Run }) => (
  <Action
    label="Cancel run"
    title="Cancel this run?"
    confirm="Stop the run"
    isDangerous
    run={() => api.runs.cancel(run.tenant, run.id)}
    done="Run cancelled"
  >
    <p>It stops now and cannot be resumed. What it has done stays done, and is charged.</p>
  </Action>
);

function Progress({ run }: { run: Run }) {
  const { events, error } = useEvents(run.tenant, run.id);
  const { steps, plan } = useMemo(() => stepsOf(events), [events]);
  const aside = (
    <>
      {plan.length > 0 && <Plan plan={plan} />}
      <Details run={run} />
    </>
  );
  return (
    <WithAside aside={aside}>
      <Waits run={run} />
      {run.goal.length > TITLE_LENGTH && (
        <Section title="Goal">
          <p className="written">{run.goal}</p>
        </Section>
      )}
      <Section title="Trajectory">
        {error && <Problem error={error} />}
        {steps.length === 0 && run.steps > 0 ? !error && <Loading /> : <Trajectory steps={steps} run={run} />}
      </Section>
    </WithAside>
  );
}

export default function RunPage() {
  const [tenant = "", id = ""] = useSegments();
  const query = useQuery({
    queryKey: ["run", tenant, id],
    queryFn: () => api.runs.get(tenant, id),
    refetchInterval: ({ state }) => state.data !== undefined && state.data.status !== "ended" && 1000,
  });
  const run = query.data;
  return (
    <Page
      title={run ? titleOf(run) : "Run"}
      back={{ label: "Runs", href: "/runs" }}
      badge={run && <RunStatus run={run} />}
      actions={run && run.status !== "ended" && <Cancel run={run} />}
    >
      <Loaded query={query}>{(loaded) => <Progress key={loaded.credential} run={loaded} />}</Loaded>
    </Page>
  );
}
