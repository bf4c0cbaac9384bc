// Virtual time, chance and the order of events, all from one seed.
import { setImmediate as realTurn } from "node:timers/promises";

const MAX_EVENTS = 200_000;

export class World {
  /** Milliseconds since the history began. */
  now = 0;
  history = [];
  /** The kinds of things that happened, so that a test can tell that none has gone out of reach. */
  reached = new Set();
  /** The first invariant that was broken. It ends the run. */
  violation;
  /** When the last of the faults so far is over. */
  troubledUntil = 0;
  #state;
  #ids = 0;
  /** The next is last. */
  #events = [];

  constructor(seed) {
    this.#state = Math.imul(seed, 0x2c1b3c6d);
  }

  /** A counter through MurmurHash3's finaliser. */
  #random() {
    let bits = (this.#state = (this.#state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  chance = (odds) => this.#random() < odds;
  between = (least, most) => least + this.#random() * (most - least);
  integer = (least, most) => Math.floor(this.between(least, most + 1));
  pick = (choices) => choices[this.integer(0, choices.length - 1)];
  newId = (prefix) => `${prefix}_${++this.#ids}`;

  note(who, kind, details = "") {
    this.reached.add(kind);
    this.history.push(`${this.now.toFixed(1).padStart(9)} ${who}: ${kind} ${details}`.trimEnd());
  }

  /** Does not throw, since the ledger would take that for a database's failure and try again. */
  check(holds, violation) {
    if (holds || this.violation) return;
    this.violation = violation;
    this.note("auditor", "BROKEN", violation);
  }

  troubleFor(ms) {
    this.troubledUntil = Math.max(this.troubledUntil, this.now + ms);
  }

  /** Returns what calls it off. */
  after(ms, act) {
    const event = { at: this.now + Math.max(0, ms), act };
    this.#events.splice(this.#events.findLastIndex(({ at }) => at > event.at) + 1, 0, event);
    return () => void (event.act = undefined);
  }

  /** One event at a time, each with all the promises that it settles. */
  async runUntil(isDone) {
    for (let count = 0; !this.violation && !isDone(); count++) {
      const event = this.#events.pop();
      this.check(event && count < MAX_EVENTS, event ? "The events never end" : "Nothing more can happen");
      if (!event?.act) continue;
      this.now = event.at;
      event.act();
      await realTurn();
    }
  }
}

/** A process's share of the world. Nothing reaches it while it is frozen, or ever again once it is dead. */
export class Process {
  isDead = false;
  /** How far its time of day is off. */
  skewMs = 0;
  /** It cannot be expected to have noticed anything before this. */
  asleepUntil = 0;
  /** What it has asked for and not yet been told. */
  unanswered = new Set();
  #world;

  constructor(world, name, epochMs) {
    this.#world = world;
    this.name = name;
    this.clock = {
      now: () => Math.floor(epochMs + world.now + this.skewMs),
      elapsed: () => world.now,
      after: (ms, then) => this.after(ms, then, "timers"),
      nextTurn: () => this.sleep(0),
    };
  }

  get isAwake() {
    return !this.isDead && this.#world.now >= this.asleepUntil;
  }

  #wakesAt = { timers: 0, sockets: 0 };

  /** On waking, a real process may serve either its timers or its sockets first. */
  freeze(ms) {
    const at = this.#world.now + ms;
    this.#wakesAt = { timers: at, sockets: at + this.#world.pick([-0.01, 0.01]) };
    this.asleepUntil = at + 0.02;
  }

  after(ms, then, source = "sockets") {
    const deliver = () => {
      const waitMs = this.#wakesAt[source] - this.#world.now;
      if (waitMs > 0) callOff = this.#world.after(waitMs, deliver);
      else if (!this.isDead) then();
    };
    let callOff = this.#world.after(ms, deliver);
    return () => callOff();
  }

  sleep = (ms) => new Promise((wake) => this.after(ms, wake));

  /** Runs a task that must end, and without an exception, unless the process dies first. */
  run(what, task) {
    const asked = { what };
    this.unanswered.add(asked);
    task()
      .catch((error) => this.#world.check(false, `${what} threw ${error.stack}`))
      .finally(() => this.unanswered.delete(asked));
  }
}
