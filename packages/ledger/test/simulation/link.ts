// One node's way to the database server, and all that goes wrong on it.
import { DatabaseError } from "@tollway/store";
import { virtualSpelling } from "./database.ts";

// As in store/src/postgres.ts.
const CONNECT_TIMEOUT_MS = 5000;
const QUERY_TIMEOUT_MS = 15_000;

/** Past the ledger's patience. */
const LONGEST_DELAY_MS = 7000;

/**
 * What can become of a commit: when it `lands`, if it does, and when the node hears that it `succeeded` or `failed`.
 * Each is given a short and a long delay to choose from.
 */
export const COMMIT_FAULTS = {
  "commit fails": (short) => ({ failed: short }),
  "commit is slow": (short, long) => ({ lands: long, succeeded: long + short }),
  "commit's reply is slow": (short, long) => ({ lands: short, succeeded: short + long }),
  "commit's reply is lost": (short) => ({ lands: short, failed: 2 * short }),
  "commit lands late": (short, long) => ({ failed: short, lands: short + long }),
  "commit hangs and lands": (short) => ({ lands: short, failed: QUERY_TIMEOUT_MS }),
  "commit hangs and is lost": () => ({ failed: QUERY_TIMEOUT_MS }),
};

/** A `Database`. `weather` has the odds of a fault, the usual delay, and who is cut off. */
export class Link {
  spelling = virtualSpelling;
  /** `{ spring, ms }`: a fault of the node's that waits for its next lock, and how long that will last. */
  ambush;
  #world;
  #server;
  #process;
  #weather;

  constructor(world, server, process, weather) {
    this.#world = world;
    this.#server = server;
    this.#process = process;
    this.#weather = weather;
  }

  async all(sql, params) {
    await this.#connect();
    const rows = await this.#server.all(sql, params);
    const isSlow = this.#strikes("read is slow", 0.2);
    await this.#wait(isSlow ? this.#longDelay() : undefined);
    return rows;
  }

  async transaction(work) {
    await this.#connect();
    const server = this.#server;
    const session = server.open(this.#process);
    const statement = (method) => (source, params) => server.execute(session, method, source, params);
    const lock = (names) => this.#lock(session, names);
    let result;
    try {
      result = await work({
        lock,
        all: statement("all"),
        run: statement("run"),
        insert: statement("insert"),
      });
    } catch (error) {
      if (session.workedAt !== undefined) server.setAside();
      server.end(session);
      throw error;
    }
    await this.#commit(session);
    return result;
  }

  get #isCut() {
    return this.#server.isDown || this.#weather.cutOff.has(this.#process);
  }

  #shortDelay = () => this.#world.between(0.1, this.#weather.latencyMs);
  #longDelay = () => this.#world.between(0, LONGEST_DELAY_MS) * this.#world.pick([0.1, 1]);

  #wait(ms) {
    if (ms !== undefined) this.#world.troubleFor(ms);
    return this.#process.sleep(ms ?? this.#shortDelay());
  }

  #strikes(fault, share) {
    if (!this.#world.chance(this.#weather.faultOdds * share)) return false;
    this.#world.note(this.#process.name, fault);
    return true;
  }

  async #fail(afterMs) {
    await this.#wait(afterMs);
    throw new DatabaseError(new Error("The connection was lost"));
  }

  async #connect() {
    await this.#wait();
    if (this.#server.isDown || this.#strikes("connection fails", 0.2)) await this.#fail(0);
    if (this.#isCut) await this.#fail(CONNECT_TIMEOUT_MS);
  }

  async #lock(session, names) {
    session.ambush = this.ambush;
    this.ambush = undefined;
    session.ambush?.spring();
    await new Promise((wake) => {
      const callOff = this.#process.after(QUERY_TIMEOUT_MS, () => (this.#server.end(session), wake()));
      this.#server.lock(session, names, () => (callOff(), this.#process.after(0, wake)));
    });
    if (session.state !== "open" || this.#isCut) await this.#fail(0);
  }

  async #commit(session) {
    const server = this.#server;
    const world = this.#world;
    const { ambush } = session;
    const fault = world.pick(Object.keys(COMMIT_FAULTS));
    // Most bugs need two faults at once. The hangs would otherwise fill most of a history.
    const isFaulty = this.#strikes(fault, (ambush ? 15 : 1) * (fault.includes("hangs") ? 0.1 : 1));
    // Replaying costs time, so most commits follow their work at once.
    if (!isFaulty && (session.names.length === 0 || world.chance(0.6))) {
      await server.commit(session);
      await this.#wait();
    } else {
      server.setAside();
      await this.#wait();
      if (session.state !== "open" || this.#isCut) await this.#fail(0);
      const short = this.#shortDelay();
      const long = ambush?.ms < LONGEST_DELAY_MS ? ambush.ms * world.between(1, 1.3) : this.#longDelay();
      const fate = isFaulty ? COMMIT_FAULTS[fault](short, long) : { lands: 0, succeeded: short };
      if (fate.lands !== undefined) {
        session.state = "committing";
        if (isFaulty) world.troubleFor(fate.lands);
        world.after(fate.lands, () => void server.commit(session));
      } else if (fate.failed < QUERY_TIMEOUT_MS) {
        server.end(session);
      }
      if (fate.failed !== undefined) await this.#fail(fate.failed);
      await (isFaulty ? this.#wait(fate.succeeded) : this.#process.sleep(short));
    }
    if (this.#isCut) await this.#fail(0);
  }
}
