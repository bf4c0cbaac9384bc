// SIGKILL under load, then a restart: which of the calls that the provider served does the ledger have?
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../../soak/common.js";
import { accept, connectTo, sender } from "../load.js";
import { slowCall, wholeCall } from "../messages.js";
import { CHARGE, entriesOf } from "../proxies/tollway.js";

const CONNECTIONS = 64;
const ANSWERED_FIRST = 1000;

/** Resolves with the ids of the calls that were answered. Some are slow, so that the kill finds calls at the provider. */
async function callUntilKilled(target) {
  const answered = [];
  let isKilled = false;
  async function keepCalling(_, at) {
    const call = at % 4 === 0 ? slowCall : wholeCall;
    const [client, send] = [connectTo(target), sender(target, call)];
    try {
      for (;;) {
        const reply = await send(client).catch((error) => {
          if (!isKilled) throw error;
        });
        if (!reply) return;
        accept(target, call, reply);
        if (answered.push(reply.headers["x-tollway-call-id"]) !== ANSWERED_FIRST) continue;
        // At no particular point of a batch.
        void sleep(Math.random() * 50).then(() => ((isKilled = true), target.signal("SIGKILL")));
      }
    } finally {
      await client.destroy();
    }
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, keepCalling));
  await target.ended;
  return answered;
}

async function killAndCount(fleet, target) {
  const answered = await callUntilKilled(target);
  const restarted = await target.startAgain();
  try {
    const { problems } = await until(
      "the dead node's holds to be settled",
      async () => {
        const verification = await target.admin("GET", "/ledger/verify");
        return verification.holds === 0 && verification;
      },
      250,
    );
    const charged = new Set();
    let interrupted = 0;
    for await (const { id, status, charge } of entriesOf(target.admin)) {
      if (status === "interrupted") interrupted++;
      else if (charge === CHARGE) charged.add(id);
    }
    const served = await fleet.reached(target);
    const uncharged = answered.filter((id) => !charged.has(id)).length;
    const unrecorded = Math.max(0, served - charged.size - interrupted);
    if (uncharged + unrecorded > 0)
      problems.push(`${uncharged} replies were not charged, and ${unrecorded} calls have no entry.`);
    if (charged.size > served)
      problems.push(`${charged.size} calls were charged, but ${served} were served.`);
    fleet.problems.push(...problems.map((problem) => `${target.title}, after kill -9: ${problem}`));
    return { served, answered: answered.length, charged: charged.size, interrupted, uncharged, unrecorded };
  } finally {
    await restarted.stop();
  }
}

export const crash = {
  title: "`kill -9` under load",
  columns: [
    ["Served by the provider", (own) => own.served, 0],
    ["Answered", (own) => own.answered, 0],
    ["Charged", (own) => own.charged, 0],
    ["Recorded as interrupted", (own) => own.interrupted, 0],
    ["Answered, not charged", (own) => own.uncharged, 0],
    ["Served, not recorded", (own) => own.unrecorded, 0],
  ],
  async run(fleet) {
    const [lanes, round] = [{}, {}];
    for (const name of fleet.chosen(["tollway", "postgres"])) {
      // Only so that the wait for the dead node's lease is short.
      const target = await fleet.launch(name, { limits: { lease: "5s" } });
      if (!target) continue;
      round[name] = await fleet.attempt(target, crash.title, () => killAndCount(fleet, target));
      lanes[name] = target.title;
      await target.stop();
    }
    return { lanes, rounds: [round] };
  },
};
