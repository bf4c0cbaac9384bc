// Each connection sends its next call when the last is answered, and every reply is checked.
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "undici";
import { cpuSeconds } from "./cpu.js";
import { MODEL, PATH } from "./messages.js";
import { median, percentile } from "./statistics.js";

const TIMEOUT_MS = 30_000;
const REST_MS = 50;
const MOST_LOOKS = 20;

export const connectTo = ({ url }) =>
  new Client(new URL(url).origin, { headersTimeout: TIMEOUT_MS, bodyTimeout: TIMEOUT_MS });

/** A function that makes `call` on a connection, and resolves with the reply, right or wrong. */
export function sender(target, call) {
  const path = new URL(target.url + (call.path ?? PATH)).pathname;
  const body = target.model
    ? Buffer.from(call.request.toString().replace(`"${MODEL}"`, JSON.stringify(target.model)))
    : call.request;
  const common = { "content-type": "application/json", ...call.headers, ...target.headers };
  return (client, onData) =>
    new Promise((resolve, reject) => {
      const headers = target.nextCaller ? { ...common, ...target.nextCaller() } : common;
      const chunks = [];
      let head;
      client.dispatch(
        { method: "POST", path, headers, body },
        {
          onRequestStart() {},
          onResponseStart: (_, status, fields) => (head = { status, headers: fields }),
          onResponseData: (_, chunk) => (chunks.push(chunk), onData?.(chunk)),
          onResponseEnd: () => resolve({ ...head, body: Buffer.concat(chunks) }),
          onResponseError: (_, error) => reject(error),
        },
      );
    });
}

/** Throws unless the reply is right. A peer may write the JSON anew; any other must keep every byte. */
export function accept(target, call, { status, headers, body }) {
  const isRight = () =>
    call.isRight?.(body) ?? (body.equals(call.reply) || (target.isPeer && call.saysTheSame(body)));
  if (status !== 200 || !isRight())
    throw new Error(`a wrong reply, with status ${status}: ${body.toString("utf8", 0, 300)}`);
  target.onReply?.(headers, body);
}

/** Work that was put off, such as a checkpoint or a log, belongs to this turn, and must not run in the next target's. */
async function cpuAtRest(pid, seconds, looks = MOST_LOOKS) {
  await sleep(REST_MS);
  const now = cpuSeconds(pid);
  return now === seconds || looks === 1 ? now : cpuAtRest(pid, now, looks - 1);
}

/** Starts a count of CPU time. The function returned resolves with the figures for so many calls. */
function watchCpu({ pid, databasePid }) {
  const [before, databaseBefore] = [pid, databasePid].map((each) => each && cpuSeconds(each));
  return async (calls, elapsed) => {
    if (!pid) return {};
    const atEnd = cpuSeconds(pid);
    return {
      cpuMicros: (((await cpuAtRest(pid, atEnd)) - before) * 1e6) / calls,
      busyPercent: ((atEnd - before) * 100) / elapsed,
      ...(databasePid && { databaseMicros: ((cpuSeconds(databasePid) - databaseBefore) * 1e6) / calls }),
    };
  };
}

/** Calls in flight at the deadline are finished and counted, so all the CPU time belongs to counted calls. */
export async function runRound(target, { call, connections }, seconds) {
  const send = sender(target, call);
  const latencies = [];

  async function keepCalling(client, deadline) {
    do {
      const sentAt = performance.now();
      const reply = await send(client);
      latencies.push(performance.now() - sentAt);
      accept(target, call, reply);
    } while (performance.now() < deadline);
  }

  const clients = Array.from({ length: connections }, () => connectTo(target));
  try {
    const cpuOf = watchCpu(target);
    const start = performance.now();
    await Promise.all(clients.map((client) => keepCalling(client, start + seconds * 1000)));
    const elapsed = (performance.now() - start) / 1000;
    return {
      calls: latencies.length,
      callsASecond: latencies.length / elapsed,
      ...(await cpuOf(latencies.length, elapsed)),
      latencyMs: median(latencies),
      p99Ms: percentile(latencies, 99),
    };
  } catch (error) {
    throw new Error(`${target.title} failed: ${error.message}\n${target.output?.() ?? ""}`, { cause: error });
  } finally {
    await Promise.all(clients.map((client) => client.destroy()));
  }
}
