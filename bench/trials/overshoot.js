// Many calls at once against money for a few. What counts is what the provider served, not what the gateway says.
import { accept, connectTo, sender } from "../load.js";
import { slowCall } from "../messages.js";

const CALLS = 100;
const AFFORDED = 10;
/** What the provider bills for a call: 200 tokens in at $1 a million, and 200 out at $2. */
const CALL_MICROS = 600;
export const BUDGET = (AFFORDED * CALL_MICROS) / 1e6;

/** Each gateway has its own way to say that the money is gone. */
const isRefusal = ({ status }) => status >= 400 && status < 500 && status !== 401 && status !== 404;

async function rush(fleet, target) {
  const send = sender(
    { url: target.url, model: target.model, headers: await target.withBudget(BUDGET) },
    slowCall,
  );
  const clients = Array.from({ length: CALLS }, () => connectTo(target));
  const before = await fleet.reached(target);
  try {
    const replies = await Promise.all(clients.map((client) => send(client)));
    const answered = replies.filter((reply) => !isRefusal(reply));
    for (const reply of answered) accept(target, slowCall, reply);
    const served = (await fleet.reached(target)) - before;
    if (target.isTollway && !(served >= 1 && served <= AFFORDED))
      throw new Error(`${served} calls were served.`);
    return { served, refused: CALLS - answered.length };
  } finally {
    await Promise.all(clients.map((client) => client.destroy()));
  }
}

export const overshoot = {
  title: `${CALLS} calls at once, with money for ${AFFORDED}`,
  columns: [
    ["Served by the provider", (own) => own.served, 0],
    ["Refused", (own) => own.refused, 0],
    ["Spent past the budget, %", (own) => Math.max(0, (own.served / AFFORDED - 1) * 100), 0],
  ],
  async run(fleet) {
    const peers = fleet.peers.filter((name) => fleet.proxies[name].hasBudgets);
    const [lanes, round] = [{}, {}];
    for (const target of await fleet.targets(["tollway", "postgres", ...peers])) {
      round[target.name] = await fleet.attempt(target, overshoot.title, () => rush(fleet, target));
      lanes[target.name] = target.title;
    }
    return { lanes, rounds: [round] };
  },
};
