// The provider and the targets of one run. A target is started when it is first wanted, and checked when it is retired.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { freePort, ROOT, startServer } from "./processes.js";

/** Each caller once, so that a warm-up leaves none new, and from then on at random. */
function inTurnThenAtRandom(callers) {
  let turn = 0;
  return () => callers[turn < callers.length ? turn++ : Math.floor(Math.random() * callers.length)];
}

export class Fleet {
  /** What went wrong with Tollway or the bench, which fails the run. */
  problems = [];
  /** What was left out, and why. */
  notes = [];
  /** By name: the title, the version and the calls answered, of all that were started. */
  summaries = {};
  #shared = new Map();
  #starts = 0;

  static async start(setting) {
    const port = setting.options.providerPort ?? (await freePort());
    const command = [process.execPath, join(ROOT, "bench/provider.js"), String(port)];
    const provider = await startServer(command, { port, folder: setting.folder, core: setting.cores?.load });
    return Object.assign(new Fleet(), setting, { provider });
  }

  /** Those of `names` that were chosen. */
  chosen(names) {
    return names.filter((name) => this.options.targets?.includes(name) ?? true);
  }

  get peers() {
    return Object.keys(this.proxies).filter((name) => this.proxies[name].isPeer);
  }

  /** A process of its own. Undefined if it did not start. */
  async launch(name, more) {
    const { start, ...proxy } = this.proxies[name];
    const id = proxy.id ?? `${name}.${++this.#starts}`;
    const folder = join(this.folder, id);
    mkdirSync(folder);
    const place = {
      providerUrl: `${this.provider.url}/${id}`,
      port: await freePort(),
      folder,
      core: this.cores?.proxy,
      entries: this.options.entries,
      ...more,
    };
    try {
      return this.#enlist({ name, id, ...proxy, calls: 0 }, await start(place));
    } catch (error) {
      const list = proxy.isPeer || proxy.isOptional ? this.notes : this.problems;
      const text = `${proxy.title} was not measured. ${error.message}`;
      if (!list.includes(text)) list.push(text);
    }
  }

  /** The ones that workloads share, of those that were chosen and could be started. */
  async targets(names) {
    const { profile } = this.options;
    for (const name of this.chosen(names).filter((each) => !this.#shared.has(each))) {
      console.error(`Starting ${this.proxies[name].title}…`);
      const isProfiled = profile && this.proxies[name].isTollway;
      const flags = isProfiled ? ["--cpu-prof", `--cpu-prof-dir=${join(profile, name)}`] : [];
      this.#shared.set(name, await this.launch(name, { flags }));
    }
    return names.flatMap((name) => this.#shared.get(name) ?? []);
  }

  /** Resolves with what `work` does, or records its failure and resolves with nothing. */
  async attempt(target, title, work) {
    try {
      return await work();
    } catch (error) {
      target.hasFailed = true;
      const [list, cause] = target.isPeer ? [this.notes, error.cause ?? error] : [this.problems, error];
      list.push(`${target.title} failed "${title}": ${cause.message}`);
    }
  }

  /** How many of its calls have reached the provider. */
  async reached({ id }) {
    return (await (await fetch(`${this.provider.url}/calls`)).json())[id] ?? 0;
  }

  async retire(target) {
    const { title, calls, isPeer, hasFailed } = target;
    const reached = await this.reached(target);
    if (!hasFailed) {
      const found = (await this.attempt(target, "the last check", () => target.check?.(reached))) ?? [];
      if (reached !== calls)
        found.push(`It gave ${calls} replies, but ${reached} calls reached the provider.`);
      (isPeer ? this.notes : this.problems).push(...found.map((problem) => `${title}: ${problem}`));
    }
    await target.stop?.();
  }

  async retireShared() {
    for (const target of this.#shared.values()) if (target) await this.retire(target);
    this.#shared.clear();
  }

  #enlist(target, server) {
    const { name, title, isTollway, isPeer } = target;
    const summary = (this.summaries[name] ??= {
      title,
      isTollway,
      isPeer,
      version: server.version,
      calls: 0,
    });
    return Object.assign(target, server, {
      nextCaller: server.callers && inTurnThenAtRandom(server.callers),
      onReply(headers) {
        target.calls++;
        summary.calls++;
        server.onReply?.(headers);
      },
    });
  }
}
