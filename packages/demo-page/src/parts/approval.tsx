import type { RunEvent } from "@tollway/loop";
import { useEffect, useRef } from "react";
import type { Question } from "../use-run.ts";

export function Approval({ question, call }: { question: Question; call: RunEvent | undefined }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => dialog.current?.showModal(), []);
  const title = call?.type === "tool.called" && String(call.arguments.diagram);
  return (
    <dialog
      ref={dialog}
      aria-labelledby="approval"
      onClose={({ currentTarget }) => question.answer(currentTarget.returnValue === "allow")}
    >
      <h2 id="approval">
        Let the agent delete “<bdi>{title}</bdi>”?
      </h2>
      <p>This cannot be undone. Tollway holds the call until you answer:</p>
      <pre>{question.text}</pre>
      <div className="choices">
        <button onClick={() => dialog.current?.close()}>Keep it</button>
        <button className="danger" onClick={() => dialog.current?.close("allow")}>
          Delete
        </button>
      </div>
    </dialog>
  );
}
