import { useQuery } from "@tanstack/react-query";
import type { Run } from "@tollway/client";
import { approvalQuery } from "../../api/approvals.ts";
import { api } from "../../api/client.ts";
import { Action } from "../../ui/action.tsx";
import { Arguments, Decision } from "../../ui/decision.tsx";
import { Field } from "../../ui/form.tsx";
import { Section } from "../../ui/page.tsx";
import { Loaded } from "../../ui/states.tsx";

function ForApproval({ id, tool }: { id: string; tool: string }) {
  const approval = useQuery(approvalQuery(id));
  return (
    <Section
      title={`${tool} needs approval`}
      actions={approval.data && <Decision approval={approval.data} />}
    >
      <Loaded query={approval} rows={1}>
        {(loaded) => <Arguments approval={loaded} />}
      </Loaded>
    </Section>
  );
}

const ForAnswer = ({ run, id, question }: { run: Run; id: string; question?: string }) => (
  <Section
    title="The agent has a question"
    actions={
      <Action
        label="Answer"
        look="primary"
        title="Answer the agent"
        confirm="Send answer"
        run={({ answer = "" }) => api.runs.answer(run.tenant, run.id, { id, answer })}
        done="Answer sent"
      >
        <p className="notice written">{question}</p>
        <Field label="Your answer">
          <textarea name="answer" rows={3} required />
        </Field>
      </Action>
    }
  >
    <p className="written">{question}</p>
  </Section>
);

export const Waits = ({ run }: { run: Run }) =>
  run.waiting.map(({ id, name, approval, question }) => (
    <div key={id} className="card wait">
      {approval ? (
        <ForApproval id={approval.id} tool={name} />
      ) : (
        <ForAnswer run={run} id={id} question={question} />
      )}
    </div>
  ));
