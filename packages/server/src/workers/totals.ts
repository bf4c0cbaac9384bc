// Adds up the workers' metrics. What a dead worker had counted stays in, or Prometheus would see a reset.
import { setTimeout as sleep } from "node:timers/promises";
import type { Merges, Scrape } from "../monitoring/exposition.ts";
import type { Member } from "./member.ts";

/** A worker that takes longer is given its last figures. */
const ANSWER_MS = 5000;

interface Family {
  /** Its HELP and TYPE lines. */
  head: string;
  isGauge: boolean;
  /** By name and labels. */
  samples: Map<string, number>;
}

type Families = Map<string, Family>;

function parse(text: string): Families {
  const families: Families = new Map();
  let family: Family | undefined;
  for (const line of text.split("\n")) {
    if (line.startsWith("# HELP ")) {
      family = { head: line, isGauge: false, samples: new Map() };
      families.set(line.split(" ")[2] ?? "", family);
    } else if (family && line.startsWith("# TYPE ")) {
      family.head += `\n${line}`;
      family.isGauge = line.endsWith(" gauge");
    } else if (line) {
      const at = line.lastIndexOf(" ");
      const value = Number(line.slice(at + 1));
      if (Number.isFinite(value)) family?.samples.set(line.slice(0, at), value);
    }
  }
  return families;
}

const add = (a: number, b: number) => a + b;

function merge(all: Families[], merges: Merges = {}): Families {
  const merged: Families = new Map();
  for (const [name, family] of all.flatMap((families) => [...families])) {
    const { samples } = merged.get(name) ?? { samples: new Map<string, number>() };
    const combine = merges[name] ? Math[merges[name]] : add;
    for (const [series, value] of family.samples) {
      const earlier = samples.get(series);
      samples.set(series, earlier === undefined ? value : combine(earlier, value));
    }
    merged.set(name, { ...family, samples });
  }
  return merged;
}

const print = (families: Families): string =>
  Array.from(families.values(), ({ head, samples }) =>
    [head, ...Array.from(samples, (sample) => sample.join(" ")), ""].join("\n"),
  ).join("\n");

export class Totals {
  readonly #latest = new Map<Member, Families>();
  #ofTheDead: Families = new Map();
  #merges: Merges = {};
  #scraping: Promise<Scrape> | undefined;

  /** One at a time, so that an older answer never replaces a newer. */
  scrape(members: Member[]): Promise<Scrape> {
    return (this.#scraping ??= this.#scrape(members).finally(() => (this.#scraping = undefined)));
  }

  retire(member: Member): void {
    const counted = [...(this.#latest.get(member) ?? [])].filter(([, { isGauge }]) => !isGauge);
    this.#ofTheDead = merge([this.#ofTheDead, new Map(counted)]);
    this.#latest.delete(member);
  }

  async #scrape(members: Member[]): Promise<Scrape> {
    const late = sleep(ANSWER_MS, undefined, { ref: false });
    await Promise.all(
      members.map(async (member) => {
        if (!this.#latest.has(member)) this.#latest.set(member, new Map());
        const answer = await Promise.race([member.channel.ask("scrape").catch(() => undefined), late]);
        if (!answer || !this.#latest.has(member)) return;
        this.#latest.set(member, parse(answer.text));
        this.#merges = answer.merges;
      }),
    );
    return {
      merges: this.#merges,
      text: print(merge([...this.#latest.values(), this.#ofTheDead], this.#merges)),
    };
  }
}
