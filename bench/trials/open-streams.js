// The memory that a stream takes while it is open. Each round has a new process, since none gives memory back at once.
import { EventEmitter, once } from "node:events";
import { residentKb } from "../cpu.js";
import { accept, connectTo, sender } from "../load.js";
import { heldCall } from "../messages.js";

const STREAMS = 2000;
const AT_ONCE = 100;
const MAX_ROUNDS = 3;
const PROBE = ["--expose-gc", "--import", new URL("../memory-probe.js", import.meta.url).href];

/** Resolves with what `look` gives when so many streams have each had their first chunk. Then they are finished. */
async function whileOpen(fleet, target, count, look) {
  const send = sender(target, heldCall);
  const clients = Array.from({ length: count }, () => connectTo(target));
  const replies = [];
  const open = (client) =>
    new Promise((resolve) => replies.push(send(client, resolve).catch((error) => (resolve(), error))));
  try {
    for (let at = 0; at < count; at += AT_ONCE) await Promise.all(clients.slice(at, at + AT_ONCE).map(open));
    const seen = await look();
    await (await fetch(`${fleet.provider.url}/release`)).text();
    for (const reply of await Promise.all(replies)) {
      if (reply instanceof Error) throw reply;
      accept(target, heldCall, reply);
    }
    return seen;
  } finally {
    await Promise.all(clients.map((client) => client.destroy()));
  }
}

async function measure(fleet, name) {
  const probe = new EventEmitter();
  const onLine = (line) => line.includes("liveBytes") && probe.emit("live", JSON.parse(line).liveBytes);
  const target = await fleet.launch(name, { flags: PROBE, onLine });
  if (!target) return undefined;
  async function liveKb() {
    target.signal("SIGUSR2");
    return (await once(probe, "live", { signal: AbortSignal.timeout(30_000) }))[0] / 1024;
  }

  const figures = await fleet.attempt(target, openStreams.title, async () => {
    // These load the code, which is no part of a stream's cost.
    await whileOpen(fleet, target, 20, () => {});
    const before = { live: await liveKb(), resident: residentKb(target.pid) };
    return whileOpen(fleet, target, STREAMS, async () => ({
      residentKb: (residentKb(target.pid) - before.resident) / STREAMS,
      liveKb: ((await liveKb()) - before.live) / STREAMS,
    }));
  });
  await fleet.retire(target);
  return figures;
}

export const openStreams = {
  title: "2,000 open streams",
  columns: [
    ["Resident KB a stream", (own) => own.residentKb, 1],
    ["Live heap and buffers, KB a stream", (own) => own.liveKb, 1],
  ],
  async run(fleet) {
    const names = fleet.chosen(["tollway", "bare"]);
    const rounds = Array.from({ length: Math.min(fleet.options.rounds, MAX_ROUNDS) }, () => ({}));
    for (const round of rounds) for (const name of names) round[name] = await measure(fleet, name);
    return { lanes: Object.fromEntries(names.map((name) => [name, fleet.proxies[name].title])), rounds };
  },
};
