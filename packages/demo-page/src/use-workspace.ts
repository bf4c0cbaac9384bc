import { useCallback, useEffect, useRef, useState } from "react";
import { backend, type Workspace } from "./backend.ts";
import { readBalance } from "./tollway.ts";

const POLL_MS = 1000;

export function messageOf(error: unknown): string {
  // A TypeError is how fetch says that nothing answered.
  if (error instanceof TypeError)
    return "The demo does not answer. If you stopped it, start it again and open the new link.";
  return error instanceof Error ? error.message : String(error);
}

/** The diagrams and the balance. Outside agents change both, so it keeps asking. */
export function useWorkspace() {
  const [state, setState] = useState<{ workspace?: Workspace & { balance: string }; error?: string }>({});
  const queue = useRef(Promise.resolve());

  // One at a time, so that a late reply never replaces a newer one.
  const refresh = useCallback(() => {
    queue.current = queue.current.then(async () => {
      try {
        const workspace = await backend.workspace();
        setState({ workspace: { ...workspace, balance: await readBalance(workspace) } });
      } catch (error) {
        setState((last) => ({ ...last, error: messageOf(error) }));
      }
    });
    return queue.current;
  }, []);

  useEffect(() => void refresh(), [refresh]);
  useEffect(() => {
    const timer = setTimeout(() => void refresh(), POLL_MS);
    return () => clearTimeout(timer);
  }, [refresh, state]);

  return { ...state, refresh };
}
