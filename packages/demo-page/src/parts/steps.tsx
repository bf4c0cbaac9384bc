import type { RunEvent, StopReason } from "@tollway/loop";
import { Check, LoaderCircle, type LucideIcon, Sparkles, X } from "lucide-react";
import { useEffect, useRef } from "react";
import { chargeOf, dollars } from "../money.ts";
import type { Run } from "../use-run.ts";

const ENDINGS: Record<StopReason, string> = {
  done: "Done",
  cancelled: "Stopped by you",
  spend: "Out of money",
  steps: "Stopped: too many steps",
  stalled: "Stopped: it was repeating itself",
  time: "Stopped: out of time",
  failed: "Failed",
};

export function Steps({ run, topUp, onTopUp }: { run: Run | undefined; topUp: string; onTopUp: () => void }) {
  const log = useRef<HTMLDivElement>(null);
  useEffect(() => {
    log.current?.scrollTo({ top: log.current.scrollHeight });
  }, [run]);
  if (!run)
    return <p className="steps waiting">Pick a goal. Each step shows here, with what it was charged.</p>;

  const ending = run.events.find((event) => event.type === "run.ended");
  const problem = run.error ?? ending?.error?.replace(/^\S+ answered 402 \w+: /, "");
  const charge = chargeOf(run.events);
  return (
    <div className="steps">
      <div ref={log} className="log" role="log" aria-label="The agent's steps" tabIndex={0}>
        <h3>{run.goal}</h3>
        <ol>
          {run.events.map((event, at) => (
            <Step key={at} event={event} />
          ))}
          {run.isWorking && !ending && <Row icon={LoaderCircle} kind="busy" text={run.draft || "Working…"} />}
        </ol>
      </div>
      {problem && !run.isWorking && (
        <div role="alert" className={ending?.stopReason === "spend" ? "problem spend" : "problem"}>
          {ending?.stopReason === "spend" && <h3>Tollway refused a call that might overspend</h3>}
          <p>{problem}</p>
          {ending?.stopReason === "spend" && (
            <button className="primary" onClick={onTopUp}>
              Top up ${topUp} and go on
            </button>
          )}
        </div>
      )}
      <div className="total">
        <span role="status">{run.isWorking ? "Running" : ENDINGS[ending?.stopReason ?? "failed"]}</span>
        <span>
          Charged{" "}
          <data value={charge} title={`$${charge}`}>
            {dollars(charge)}
          </data>
        </span>
      </div>
    </div>
  );
}

function Step({ event }: { event: RunEvent }) {
  switch (event.type) {
    case "model.replied": {
      const count = event.toolCalls.length;
      const text = event.text || `The model asks for ${count} tool ${count === 1 ? "call" : "calls"}`;
      return <Row icon={Sparkles} kind="model" text={text} charge={event.charge} />;
    }
    case "model.failed":
      // The last failure is shown below, as the reason that the run ended.
      if (event.retryInMs === undefined) return null;
      return <Row icon={X} kind="failed" text={`${event.error} Trying again.`} charge={event.charge} />;
    case "tool.returned": {
      const { name, text, errorCode, charge } = event;
      if (errorCode === "approval_denied")
        return <Row icon={X} kind="tool" text="You declined, so nothing was deleted." />;
      if (errorCode?.endsWith("_exhausted"))
        return <Row icon={X} kind="failed" text={`${name} was refused.`} />;
      if (event.isError) return <Row icon={X} kind="failed" text={text} charge={charge} />;
      const isRead = name === "show_diagram" || name === "list_diagrams";
      return <Row icon={Check} kind="tool" text={isRead ? `Read with ${name}.` : text} charge={charge} />;
    }
    default:
      return null;
  }
}

function Row({
  icon: Icon,
  kind,
  text,
  charge,
}: {
  icon: LucideIcon;
  kind: string;
  text: string;
  charge?: string;
}) {
  return (
    <li className={kind}>
      <Icon />
      <span>{text}</span>
      {charge && (
        <data value={charge} title={`$${charge}`}>
          {dollars(charge)}
        </data>
      )}
    </li>
  );
}
