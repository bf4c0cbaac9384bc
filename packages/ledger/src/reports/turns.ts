import type { Database, Reader } from "@tollway/store";

/** In each line. A read holds a connection, and calls need the rest of the pool. */
const MAX_RUNNING = 2;

interface Line {
  running: number;
  waiting: (() => void)[];
}

/** Makes snapshots take turns. Each route has a line of its own, so tenants cannot hold up the operator. */
export function snapshotsInTurn(database: Database): Database["snapshot"] {
  const line: Line = { running: 0, waiting: [] };
  return async <Result>(read: (reader: Reader) => Promise<Result>) => {
    if (line.running < MAX_RUNNING) line.running++;
    else await new Promise<void>((resolve) => line.waiting.push(resolve));
    try {
      return await database.snapshot(read);
    } finally {
      const next = line.waiting.shift();
      if (next) next();
      else line.running--;
    }
  };
}
