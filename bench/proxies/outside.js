// A gateway that someone else started, and pointed at the bench's provider.
import { accept, connectTo, sender } from "../load.js";
import { wholeCall } from "../messages.js";
import { bearer } from "./tollway.js";

const SETTINGS = ["key", "model", "pid", "budgetKey"];

/** Reads `NAME=URL[,key=…][,model=…][,pid=…][,budgetKey=…]`, and gives its name and its proxy. */
export function outsidePeer(text) {
  const [[name, url], ...pairs] = text.split(",").map((part) => part.split(/=(.*)/s, 2));
  const { key, model, pid, budgetKey } = Object.fromEntries(pairs);
  const isWellFormed = /^[\w-]+$/.test(name) && /^https?:/.test(url) && URL.canParse(url);
  if (
    !isWellFormed ||
    pairs.some(([setting, value]) => !SETTINGS.includes(setting) || !value) ||
    !(Number(pid ?? 1) >= 1)
  )
    throw new Error(
      `--peer takes NAME=URL, and then any of ${SETTINGS.map((each) => `,${each}=…`).join(" ")}`,
    );

  const server = {
    url: url.replace(/(\/v1)?\/?$/, ""),
    model,
    pid: pid && Number(pid),
    headers: key && bearer(key),
  };
  async function start({ providerUrl }) {
    // One call alone, since a gateway that is pointed elsewhere may be spending real money.
    const client = connectTo(server);
    try {
      accept({ isPeer: true }, wholeCall, await sender(server, wholeCall)(client));
    } catch (error) {
      throw new Error(`It must be running, with ${providerUrl}/v1 as its provider: ${error.message}`, {
        cause: error,
      });
    } finally {
      await client.destroy();
    }
    return { ...server, calls: 1, withBudget: budgetKey && (async () => bearer(budgetKey)) };
  }
  return [name, { title: name, id: name, isPeer: true, hasBudgets: budgetKey !== undefined, start }];
}
