import { ArrowRight, ArrowUp, Square } from "lucide-react";
import { useState } from "react";
import type { Workspace } from "../backend.ts";

interface Props {
  workspace: Workspace;
  isWorking: boolean;
  onStart: (goal: string) => void;
  onStop: () => void;
}

export function GoalBox({ workspace: { model, goals }, isWorking, onStart, onStop }: Props) {
  const [goal, setGoal] = useState("");
  // The goals follow the diagrams, but should not shift about while the agent draws.
  const [offered, setOffered] = useState(goals);
  if (!isWorking && offered !== goals) setOffered(goals);

  function submit(event: { preventDefault(): void }): void {
    event.preventDefault();
    if (isWorking || !goal.trim()) return;
    onStart(goal.trim());
    setGoal("");
  }

  return (
    <div className="goal-box">
      <div className="heading">
        <h2 id="agent">Ask the agent</h2>
        <span className="tag">{model.isScripted ? "Scripted model" : model.label}</span>
      </div>
      <ul className="goals" aria-label="Goals to try">
        {offered.map((text, place) => (
          // Keyed by place and never `disabled`, so that the keyboard's focus outlasts a run.
          <li key={place}>
            <button aria-disabled={isWorking} onClick={() => isWorking || onStart(text)}>
              {text} <ArrowRight />
            </button>
          </li>
        ))}
      </ul>
      <form onSubmit={submit}>
        <input
          aria-label="Goal"
          placeholder="Or write your own"
          autoComplete="off"
          required
          value={goal}
          onChange={({ target }) => setGoal(target.value)}
        />
        <button
          type={isWorking ? "button" : "submit"}
          className="primary"
          onClick={isWorking ? onStop : undefined}
        >
          {isWorking ? <Square /> : <ArrowUp />} {isWorking ? "Stop" : "Run"}
        </button>
      </form>
      {model.isScripted && (
        <p className="note">
          No real model is connected. The goals above follow a script, and any other is only echoed back. The
          tools and the metering are real. For any goal, run <code>npm start -- --provider ollama</code>
        </p>
      )}
    </div>
  );
}
