// Real ledgers on virtual processes, and what befalls them.
import { DatabaseError } from "@tollway/store";
import { Ledger } from "../../src/index.ts";
import { Link } from "./link.ts";
import { Process } from "./world.ts";

const MAX_SKEW_MS = 30_000;

export class Cluster {
  /** Every node that there has been: `{ process, database, ledger }`. It has a ledger once it has started. */
  nodes = [];
  #world;
  #server;
  #auditor;
  #settings;

  constructor(world, server, auditor, settings) {
    this.#world = world;
    this.#server = server;
    this.#auditor = auditor;
    this.#settings = settings;
  }

  get living() {
    return this.nodes.filter(({ process }) => !process.isDead);
  }

  /** Undefined if there is none that a request could reach. */
  anyNode() {
    return this.#world.pick(this.living.filter(({ process, ledger }) => ledger && process.isAwake));
  }

  start() {
    const world = this.#world;
    const { epochMs, weather, ledgerOptions } = this.#settings;
    const process = new Process(world, `node ${this.nodes.length + 1}`, epochMs);
    const node = { process, database: new Link(world, this.#server, process, weather) };
    const logged = (_fields, message) => world.note(process.name, "logs", message);
    this.nodes.push(node);
    process.run("Starting", async () => {
      try {
        node.ledger = await Ledger.start({
          ...ledgerOptions,
          database: node.database,
          clock: process.clock,
          newId: world.newId,
          log: { debug() {}, info: logged, warn: logged, error: logged },
          onEntry: (entry) => this.#auditor.toldDurable(entry),
        });
        world.note(process.name, "starts", `as ${node.ledger.node}`);
      } catch (error) {
        if (!(error instanceof DatabaseError)) throw error;
        this.#replace(node, "cannot start");
      }
    });
  }

  /** Often in the middle of a transaction, which a random moment would seldom hit. */
  strike(fault) {
    const world = this.#world;
    const node = this.anyNode();
    if (!node) return;
    const { leaseMs } = this.#settings.ledgerOptions;
    const { weather } = this.#settings;
    const ms =
      leaseMs *
      world.between(
        ...world.pick([
          [0, 0.3],
          [0.75, 1.1],
          [1.1, 1.3],
        ]),
      );
    const act = () => {
      if (!node.process.isAwake || weather.isCalm) return;
      this[fault](node, ms);
    };
    if (world.chance(0.3)) act();
    else
      node.database.ambush = { ms, spring: () => world.after(world.between(0, 2 * weather.latencyMs), act) };
  }

  crash(node) {
    // When the whole machine goes, its connections stay open, and keep their locks.
    if (this.#world.chance(0.7)) this.#server.disconnect((owner) => owner === node.process);
    this.#replace(node, "crashes");
  }

  restart(node) {
    if (node.isStopping) return;
    node.isStopping = true;
    this.#world.note(node.process.name, "is told to stop");
    node.process.run("Stopping", async () => {
      const isClean = await node.ledger.stop();
      this.#replace(node, isClean ? "stops" : "stops with entries unwritten");
    });
  }

  freeze({ process }, ms) {
    process.freeze(ms);
    this.#lasts(process.name, "freezes", ms, () => {});
  }

  partition({ process }, ms) {
    const { cutOff } = this.#settings.weather;
    cutOff.add(process);
    this.#lasts(process.name, "is cut off", ms, () => cutOff.delete(process));
  }

  outage(_node, ms) {
    this.#server.isDown = true;
    this.#server.disconnect(() => true);
    this.#lasts("database", "goes down", ms, () => (this.#server.isDown = false));
  }

  skew({ process }) {
    process.skewMs = this.#world.integer(-MAX_SKEW_MS, MAX_SKEW_MS);
    this.#world.note(process.name, "has its clock moved", `to ${process.skewMs} ms off`);
  }

  #lasts(who, kind, ms, end) {
    this.#world.note(who, kind, `for ${Math.round(ms)} ms`);
    this.#world.troubleFor(ms);
    this.#world.after(ms, () => {
      end();
      this.#world.note(who, "is back");
      this.#settings.onRecovery();
    });
  }

  #replace(node, why) {
    const world = this.#world;
    const { leaseMs } = this.#settings.ledgerOptions;
    const downMs = world.between(0, leaseMs / 5);
    node.process.isDead = true;
    world.note(node.process.name, why);
    world.troubleFor(downMs);
    world.after(downMs, () => this.start());
    if (node.ledger) world.after((leaseMs * 35) / 30, () => this.#expectTakeover(node));
  }

  /** 35 s after a death, under the usual lease. If faults went on, the others get three renewals after the last. */
  #expectTakeover(node) {
    const world = this.#world;
    const graceMs = this.#settings.ledgerOptions.leaseMs / 5 + 1000;
    // A lock that a lost connection has left is a fault too, until the server frees it.
    const waitMs = Math.max(world.troubledUntil + graceMs - world.now, this.#server.isBusy ? 100 : 0);
    if (waitMs > 0) return void world.after(waitMs + 1, () => this.#expectTakeover(node));
    const left = [...this.#auditor.holds.values()].find((hold) => hold.node === node.ledger.node);
    world.check(!left, `${left?.id} is still held for the dead ${node.process.name}`);
  }
}
