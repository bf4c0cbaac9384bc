import type { Run } from "@tollway/client";
import { ChevronRight } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { to } from "../../lib/location.ts";
import { isZero } from "../../lib/money.ts";
import { Status } from "../../ui/badge.tsx";
import { Code, Json } from "../../ui/code.tsx";
import { Money } from "../../ui/values.tsx";
import type { Metered } from "./events.ts";
import type { Call, Step } from "./steps.ts";

const EntryLink = ({ callId, charge, children }: Metered & { children: string }) =>
  callId && (
    <Link href={to.entry(callId)} className="entry-link">
      {children} {charge && <Money amount={charge} />}
    </Link>
  );

function ToolCall({ call, hasEnded }: { call: Call; hasEnded: boolean }) {
  const [isOpen, setOpen] = useState(false);
  const state = hasEnded && call.result === undefined ? "unfinished" : call.state;
  return (
    <details className="tool-call" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        <ChevronRight />
        <strong>{call.name}</strong>
        <code>{call.result ?? JSON.stringify(call.arguments)}</code>
        {state !== "done" && <Status of={state} />}
        {call.charge && !isZero(call.charge) && <Money amount={call.charge} />}
      </summary>
      {isOpen && (
        <div>
          <small>Arguments</small>
          <Json label="Arguments" value={call.arguments} />
          {call.result !== undefined && (
            <>
              <small>Result</small>
              <Code label="Result">{call.result}</Code>
            </>
          )}
          <EntryLink {...call}>Ledger entry</EntryLink>
        </div>
      )}
    </details>
  );
}

/** A step that paid for more than its model call has several entries. */
const entriesOf = ({ reply, charge }: Step, { tenant, id }: Run) =>
  reply?.callId && reply.charge === charge ? to.entry(reply.callId) : to.ledger({ tenant, run: id });

const StepItem = ({ step, run }: { step: Step; run: Run }) => (
  <li>
    <div className="spread">
      <h3>Step {step.number}</h3>
      <Link href={entriesOf(step, run)}>
        <Money amount={step.charge} />
      </Link>
    </div>
    {step.notes.map((note, index) => (
      <div key={index} className="notice warn">
        <p>{note.text}</p>
        <EntryLink {...note}>Entry</EntryLink>
      </div>
    ))}
    {step.reply?.text && <p className="written">{step.reply.text}</p>}
    {step.calls.map((call) => (
      <ToolCall key={call.id} call={call} hasEnded={run.status === "ended"} />
    ))}
  </li>
);

const STOP_REASONS: Record<NonNullable<Run["stopReason"]>, string> = {
  done: "Done: the model gave its answer",
  stalled: "Stopped: it was making no progress",
  steps: "Stopped at its step limit",
  spend: "Stopped: the money ran out",
  time: "Stopped at its time limit",
  cancelled: "Cancelled",
  failed: "Failed",
};

const STATES = { queued: "Queued…", running: "Working…", waiting: "Waiting for a person", ended: "Ended" };

export const Trajectory = ({ steps, run }: { steps: Step[]; run: Run }) => (
  <ol className="trajectory">
    {steps.map((step) => (
      <StepItem key={step.number} step={step} run={run} />
    ))}
    <li data-state={run.stopReason ?? run.status} aria-live="polite">
      <h3>{run.stopReason ? STOP_REASONS[run.stopReason] : STATES[run.status]}</h3>
      {run.error && <p className="muted">{run.error}</p>}
    </li>
  </ol>
);
