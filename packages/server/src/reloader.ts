// Moves a running server from one config to the next, in two steps, so that several workers can all move or all stay.
import { messageOf } from "@tollway/base";
import { refuseUnreloadable } from "./config/changes.ts";
import type { Config } from "./config/load.ts";
import { type Generation, type Lasting, openGeneration, resealAll } from "./generation.ts";
import type { ToolSet } from "./tools/set.ts";
import { UserError } from "./user-error.ts";

const PREPARE_LIMIT_MS = 60_000;

interface Candidate {
  generation: Generation;
  tools: ToolSet;
}

const closeCandidate = ({ generation, tools }: Candidate) => Promise.all([generation.close(), tools.close()]);

export class Reloader {
  current: Generation;
  /** Whether the last reload was taken. */
  isOk = true;
  /** Once it is set, no config is adopted. */
  isStopping = false;
  readonly #lasting: Lasting;
  readonly #onAdopt: (generation: Generation) => void;
  /** Those whose last calls are still under way, each with the promise of its end. */
  readonly #retiring = new Map<Generation, Promise<unknown>>();
  #candidate: Candidate | undefined;
  #secretsInUse: string[];

  constructor(first: Generation, lasting: Lasting, onAdopt: (generation: Generation) => void) {
    this.current = first;
    this.#lasting = lasting;
    this.#onAdopt = onAdopt;
    this.#secretsInUse = first.secrets.slice(0, 1);
  }

  /** Does all that can fail, and changes nothing. If it rejects, nothing is left open. */
  async prepare(config: Config): Promise<void> {
    refuseUnreloadable(this.current.config, this.#secretsInUse, config);
    const opening = this.#open(config);
    let timer: NodeJS.Timeout | undefined;
    const late = new Promise<never>((_resolve, reject) => {
      timer = setTimeout(() => {
        opening.then(closeCandidate).catch(() => {});
        reject(new UserError(`Its tools have not loaded in ${PREPARE_LIMIT_MS / 1000} s.`));
      }, PREPARE_LIMIT_MS);
    });
    this.#candidate = await Promise.race([opening, late]).finally(() => clearTimeout(timer));
  }

  async discard(): Promise<void> {
    const candidate = this.#candidate;
    this.#candidate = undefined;
    this.isOk = false;
    if (candidate) await closeCandidate(candidate);
  }

  /** Puts the prepared config in force, at one stroke. False if a stop has begun meanwhile. */
  async adopt(): Promise<boolean> {
    if (!this.#candidate || this.isStopping) return this.discard().then(() => false);
    const { generation, tools } = this.#candidate;
    const old = this.current;
    this.#candidate = undefined;
    this.current = generation;
    this.isOk = true;
    this.#secretsInUse = [...new Set([...this.#secretsInUse, ...generation.secrets.slice(0, 1)])];
    const started = generation.start();
    this.#onAdopt(generation);

    const retired = Promise.all([
      old.retire(this.#currentGateway),
      this.#lasting.tools.replace(tools, generation.rooms),
    ])
      .catch((err: unknown) => this.#lasting.log.error({ err }, "An old config's parts could not be closed"))
      .finally(() => this.#retiring.delete(old));
    this.#retiring.set(old, retired);
    await started;
    return true;
  }

  /** Once every worker has the new secret. */
  async reseal(): Promise<void> {
    const { rooms, secrets } = this.current;
    if (this.#secretsInUse.length === 1 || this.isStopping) return;
    try {
      await resealAll(rooms);
      this.#secretsInUse = secrets.slice(0, 1);
    } catch (error) {
      const message =
        "Stored secrets could not be encrypted again. Reload once more before the old secret goes";
      rooms.log.error({ cause: messageOf(error) }, message);
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.current, ...this.#retiring.keys()].map((generation) => generation.close()));
    await Promise.all([...this.#retiring.values(), this.#candidate && closeCandidate(this.#candidate)]);
  }

  readonly #currentGateway = () => this.current.rooms.gateway;

  async #open(config: Config): Promise<Candidate> {
    const generation = await openGeneration(config, this.#lasting, this.current);
    try {
      return { generation, tools: await this.#lasting.tools.prepare(config) };
    } catch (error) {
      await generation.close();
      throw error;
    }
  }
}
