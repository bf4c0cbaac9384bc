import { useState } from "react";
import { backend, type Workspace } from "./backend.ts";
import logo from "./logo.svg";
import { Approval } from "./parts/approval.tsx";
import { Balance } from "./parts/balance.tsx";
import { Canvas, useShownDiagram } from "./parts/canvas.tsx";
import { Connect } from "./parts/connect.tsx";
import { GoalBox } from "./parts/goal-box.tsx";
import { Steps } from "./parts/steps.tsx";
import { useRun } from "./use-run.ts";
import { messageOf, useWorkspace } from "./use-workspace.ts";

export function App() {
  const { workspace, error, refresh } = useWorkspace();
  if (workspace) return <Product workspace={workspace} outage={error} refresh={refresh} />;
  return (
    <main className="splash">
      <img src={logo} alt="" width="40" height="40" />
      <h1>Diagrams</h1>
      {error ? <p role="alert">{error}</p> : <p role="status">Loading your diagrams…</p>}
    </main>
  );
}

interface Props {
  workspace: Workspace & { balance: string };
  outage: string | undefined;
  refresh: () => Promise<void>;
}

function Product({ workspace, outage, refresh }: Props) {
  const [shown, show] = useShownDiagram(workspace.diagrams);
  const { run, question, start, stop, resume } = useRun(workspace, shown?.title, refresh);
  const [failure, setFailure] = useState<string>();

  async function act(request: Promise<unknown>, next?: () => void): Promise<void> {
    try {
      await request;
      setFailure(undefined);
      await refresh();
      next?.();
    } catch (error) {
      setFailure(messageOf(error));
    }
  }

  return (
    <div className="product">
      <header>
        <img src={logo} alt="" width="32" height="32" />
        <div className="brand">
          <h1>Diagrams</h1>
          <p>
            <span className="wide-only">A Tollway demo. Signed in as </span>
            {workspace.user}, of {workspace.tenant}
          </p>
        </div>
        <Balance
          balance={workspace.balance}
          topUp={workspace.topUp}
          onTopUp={() => void act(backend.topUp())}
        />
        {(outage ?? failure) && (
          <p role="alert" className="outage">
            {outage ?? failure}
          </p>
        )}
      </header>
      <main>
        <Canvas diagrams={workspace.diagrams} shown={shown} onShow={show} />
        <section className="agent card" aria-labelledby="agent">
          <GoalBox workspace={workspace} isWorking={run?.isWorking ?? false} onStart={start} onStop={stop} />
          <Steps run={run} topUp={workspace.topUp} onTopUp={() => void act(backend.topUp(), resume)} />
        </section>
        <Connect workspace={workspace} onDisconnect={(id) => void act(backend.disconnect(id))} />
      </main>
      {question && <Approval question={question} call={run?.events.at(-1)} />}
    </div>
  );
}
