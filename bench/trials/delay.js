// How long chunks take from the provider to the client, while Tollway has something slow to do for someone else.
import { setTimeout as sleep } from "node:timers/promises";
import { firstDays } from "../large-ledger.js";
import { accept, connectTo, sender } from "../load.js";
import { MODEL, STAMP, stampedCall, wholeCall } from "../messages.js";
import { writer } from "../prose.js";
import { SLOW_SYNC_MS } from "../slow-disk.js";
import { median, percentile } from "../statistics.js";
import { rotated, warmUp } from "./turns.js";

const STREAMS = 16;
const CALL_GAP_MS = 20;
const COUNTED_CHARACTERS = 1_000_000;
const REPORTED_DAYS = 7;

function counting(target) {
  const messages = [{ role: "user", content: writer()(COUNTED_CHARACTERS) }];
  const request = Buffer.from(JSON.stringify({ model: MODEL, messages }));
  const send = sender(target, { path: "/v1/messages/count_tokens", request });
  return async (client) => {
    const { body } = await send(client);
    if (!(JSON.parse(body).input_tokens > COUNTED_CHARACTERS / 10)) throw new Error(`A wrong count: ${body}`);
  };
}

function reporting({ admin }) {
  const [from, to] = Object.values(firstDays(REPORTED_DAYS)).map((ms) => new Date(ms).toISOString());
  return async () => {
    const { data } = await admin("GET", `/usage?groupBy=tag:feature&from=${from}&to=${to}`);
    if (data.length === 0) throw new Error("The report is empty.");
  };
}

const LANES = {
  quiet: { title: "nothing else", target: "tollway" },
  disk: { title: `a disk that syncs in ${SLOW_SYNC_MS} ms`, target: "slow-disk", leastCallMs: SLOW_SYNC_MS },
  count: { title: "counts of a million characters", target: "tollway", chore: counting },
  report: { title: "reports by tag over the large ledger", target: "ledger", chore: reporting },
};

async function turn({ target, chore, leastCallMs = 0 }, seconds) {
  const [sendStream, sendCall] = [sender(target, stampedCall), sender(target, wholeCall)];
  const clients = Array.from({ length: STREAMS + 2 }, () => connectTo(target));
  const deadline = performance.now() + seconds * 1000;
  const delays = [];
  let isOver = false;
  // The streams see at least one whole count or report, however long it takes.
  let awaitsChore = chore !== undefined;

  function onData(chunk) {
    const now = process.hrtime.bigint();
    for (const [, stamp] of chunk.toString("latin1").matchAll(STAMP))
      delays.push(Number(now - BigInt(stamp)) / 1e6);
  }
  async function keepStreaming(client) {
    do accept(target, stampedCall, await sendStream(client, onData));
    while (performance.now() < deadline || awaitsChore);
  }
  /** Resolves with how long `work` took, as a median. */
  async function repeat(work, gapMs) {
    const times = [];
    // The streams are under way by then.
    await sleep(100);
    do {
      const start = performance.now();
      await work();
      times.push(performance.now() - start);
      await sleep(gapMs);
    } while (!isOver);
    return median(times);
  }

  try {
    const [callMs, choreMs] = await Promise.all([
      // In every lane, so that there are always commits to wait for.
      repeat(async () => accept(target, wholeCall, await sendCall(clients[0])), CALL_GAP_MS),
      chore && repeat(() => chore(clients[1]).finally(() => (awaitsChore = false)), 0),
      Promise.all(clients.slice(2).map(keepStreaming)).finally(() => (isOver = true)),
    ]);
    if (callMs < leastCallMs) throw new Error("Calls are too quick for the disk to have been slowed.");
    return {
      p50Ms: median(delays),
      p99Ms: percentile(delays, 99),
      maxMs: percentile(delays, 100),
      callMs,
      choreMs,
    };
  } finally {
    await Promise.all(clients.map((client) => client.destroy()));
  }
}

/** Over a usual transit. The quiet turn's own p99 is not taken off, since a noisy one would hide a stall. */
export const delayMs = (own, round) => own?.p99Ms - round.quiet?.p50Ms;

export const delay = {
  title: "Chunks' delay during",
  columns: [
    ["Median ms", (own) => own.p50Ms, 2],
    ["p99 ms", (own) => own.p99Ms, 1],
    ["Delay at p99, ms", delayMs, 1],
    ["Longest ms", (own) => own.maxMs, 1],
    ["Longest the first time, ms", (own) => own.firstMaxMs, 0],
    ["A 1 KB call, ms", (own) => own.callMs, 1],
    ["A count or report, ms", (own) => own.choreMs, 0],
  ],
  async run(fleet) {
    const { options } = fleet;
    const lanes = [];
    for (const [name, lane] of Object.entries(LANES)) {
      for (const target of await fleet.targets([lane.target]))
        lanes.push({ ...lane, name, target, chore: lane.chore?.(target) });
    }
    const take = (lane, seconds) =>
      fleet.attempt(lane.target, `${delay.title} ${lane.title}`, async () => {
        await warmUp(lane.target, Math.min(options.warmUp, 2));
        return turn(lane, seconds);
      });

    // The first count loads the tokenizer, and the first report starts a thread. That is shown apart.
    for (const lane of lanes) lane.first = await take(lane, 0);
    const sound = lanes.filter(({ first }) => first);
    const rounds = Array.from({ length: options.rounds }, () => ({}));
    for (const [index, round] of rounds.entries()) {
      for (const lane of rotated(sound, index))
        round[lane.name] = { ...(await take(lane, options.seconds)), firstMaxMs: lane.first.maxMs };
    }
    return { lanes: Object.fromEntries(sound.map(({ name, title }) => [name, title])), rounds };
  },
};
