// Each connection sends its next call when the last is answered, and every reply is checked.
import { Client } from "undici";
import { cpuSeconds } from "./cpu.js";
import { PATH } from "./messages.js";
import { median } from "./statistics.js";

const TIMEOUT_MS = 30_000;

function send(client, request) {
  return new Promise((resolve, reject) => {
    const reply = { chunks: [] };
    client.dispatch(request, {
      onRequestStart() {},
      onResponseStart: (_, status, headers) => Object.assign(reply, { status, headers }),
      onResponseData: (_, chunk) => reply.chunks.push(chunk),
      onResponseEnd: () => resolve(reply),
      onResponseError: (_, error) => reject(error),
    });
  });
}

/** Calls in flight at the deadline are finished and counted, so all the CPU time belongs to counted calls. */
export async function runRound(target, { call, connections }, seconds) {
  const { origin, pathname } = new URL(target.url + (call.path ?? PATH));
  const headers = { "content-type": "application/json", ...call.headers, ...target.headers };
  const request = { method: "POST", path: pathname, headers, body: call.request };
  const latencies = [];

  async function keepCalling(client, deadline) {
    do {
      const sentAt = performance.now();
      const reply = await send(client, request);
      latencies.push(performance.now() - sentAt);
      const body = Buffer.concat(reply.chunks);
      if (reply.status !== 200 || !(call.isRight?.(body) ?? body.equals(call.reply))) {
        throw new Error(`a wrong reply, with status ${reply.status}: ${body.toString("utf8", 0, 400)}`);
      }
      target.onReply?.(reply.headers, body);
    } while (performance.now() < deadline);
  }

  const options = { headersTimeout: TIMEOUT_MS, bodyTimeout: TIMEOUT_MS };
  const clients = Array.from({ length: connections }, () => new Client(origin, options));
  try {
    const cpuBefore = target.pid && cpuSeconds(target.pid);
    const start = performance.now();
    await Promise.all(clients.map((client) => keepCalling(client, start + seconds * 1000)));
    const elapsed = (performance.now() - start) / 1000;
    const cpu = target.pid && cpuSeconds(target.pid) - cpuBefore;
    return {
      calls: latencies.length,
      callsASecond: latencies.length / elapsed,
      latencyMs: median(latencies),
      ...(target.pid && { cpuMicros: (cpu * 1e6) / latencies.length, busyPercent: (cpu * 100) / elapsed }),
    };
  } catch (error) {
    throw new Error(`${target.title} failed: ${error.message}\n${target.output?.() ?? ""}`, { cause: error });
  } finally {
    await Promise.all(clients.map((client) => client.destroy()));
  }
}
