import type { RunEvent } from "@tollway/loop";
import { useRef, useState } from "react";
import type { Workspace } from "./backend.ts";
import { beforeRefusal, work } from "./tollway.ts";
import { messageOf } from "./use-workspace.ts";

/** Edits take milliseconds, so the run pauses after each for the eye to follow. */
const PAUSE_MS = 320;

export interface Run {
  goal: string;
  events: RunEvent[];
  /** The reply that is still arriving. */
  draft: string;
  isWorking: boolean;
  /** Why it could not start. */
  error?: string;
}

export interface Question {
  text: string;
  answer: (isAllowed: boolean) => void;
}

async function pause(): Promise<void> {
  if (document.hidden || matchMedia("(prefers-reduced-motion)").matches) return;
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
}

/** The latest run, as the page shows it. `refresh` reads the diagrams and the balance again. */
export function useRun(workspace: Workspace, shown: string | undefined, refresh: () => Promise<void>) {
  const [run, setRun] = useState<Run>();
  const [question, setQuestion] = useState<Question>();
  const stopper = useRef<AbortController>(undefined);
  const change = (changes: (last: Run) => Partial<Run>) =>
    setRun((last) => last && { ...last, ...changes(last) });

  const confirm = (text: string, signal: AbortSignal) =>
    new Promise<boolean>((answer) => {
      setQuestion({ text, answer });
      signal.addEventListener("abort", () => answer(false));
    }).finally(() => setQuestion(undefined));

  async function onEvent(event: RunEvent): Promise<void> {
    change(({ events }) => ({ events: [...events, event], draft: "" }));
    if (event.type === "model.replied" || event.type === "tool.returned")
      await Promise.all([refresh(), pause()]);
  }

  async function start(goal: string, events: RunEvent[] = []): Promise<void> {
    if (stopper.current) return;
    stopper.current = new AbortController();
    setRun({ goal, events, draft: "", isWorking: true });
    await work(workspace, {
      goal,
      events,
      shown,
      confirm,
      onEvent,
      onProgress: (event) =>
        event.type === "model.delta" && change(({ draft }) => ({ draft: draft + (event.text ?? "") })),
      signal: stopper.current.signal,
    }).catch((error: unknown) => change(() => ({ error: messageOf(error) })));
    await refresh();
    stopper.current = undefined;
    change(() => ({ isWorking: false }));
  }

  return {
    run,
    question,
    start: (goal: string) => void start(goal),
    stop: () => stopper.current?.abort(),
    resume: () => void (run && start(run.goal, beforeRefusal(run.events))),
  };
}
