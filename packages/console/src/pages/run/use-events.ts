import { useEffect, useState } from "react";
import { isRefusal } from "../../api/cache.ts";
import { api } from "../../api/client.ts";
import type { RunEvent } from "./events.ts";

const RECONNECT_MS = 1000;

/** A run's events so far. The stream is opened again, from where it broke, until the run ends. */
export function useEvents(tenant: string, id: string) {
  const [events, setEvents] = useState<RunEvent[]>([]);
  const [error, setError] = useState<Error>();

  useEffect(() => {
    const leaving = new AbortController();
    const { signal } = leaving;
    const seen: RunEvent[] = [];
    let after = 0;

    async function follow() {
      try {
        const stream = await api.runs.events(tenant, id, { after, signal });
        setError(undefined);
        for await (const next of stream) {
          after = next.id;
          seen.push(next.event as RunEvent);
          setEvents([...seen]);
        }
      } catch (cause) {
        if (!signal.aborted) setError(cause as Error);
        if (isRefusal(cause)) return;
      }
      if (!signal.aborted && seen.at(-1)?.type !== "run.ended") setTimeout(() => void follow(), RECONNECT_MS);
    }
    void follow();
    return () => leaving.abort();
  }, [tenant, id]);

  return { events, error };
}
