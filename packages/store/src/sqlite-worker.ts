// The far side of `SqliteThread`.
import { parentPort, workerData } from "node:worker_threads";
import { Connection, type Link } from "./sqlite-connection.ts";

export interface Order {
  id: number;
  connection: number;
  method: keyof Link;
  args: unknown[];
}

export interface Reply {
  id: number;
  result?: unknown;
  failure?: { message: string; errcode: number | undefined };
}

const connections = new Map<number, Connection>();

async function carryOut({ id, connection: key, method, args }: Order): Promise<Reply> {
  try {
    const connection = connections.get(key) ?? new Connection(workerData as string);
    if (method === "close") connections.delete(key);
    else connections.set(key, connection);
    return { id, result: await (connection[method] as (...args: unknown[]) => Promise<unknown>)(...args) };
  } catch (error) {
    const { message, errcode } = ((error as Error).cause ?? error) as Error & { errcode?: number };
    return { id, failure: { message, errcode } };
  }
}

parentPort?.on("message", (order: Order) => {
  void carryOut(order).then((reply) => parentPort?.postMessage(reply));
});
