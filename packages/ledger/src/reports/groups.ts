import { addSums, type Sums } from "./sums.ts";

export interface Group {
  /** Its values as UTF-8, one byte a character, so that keys sort as both databases sort tenants. */
  key: string;
  values: (string | null)[];
  sums: Sums;
}

/** Ends each value of a key. No value has it, and it sorts first. */
const END = "\0";

function keyOf(values: Group["values"]): string {
  const text = values.join(END) + END;
  return /[^\p{ASCII}]/u.test(text) ? Buffer.from(text).toString("latin1") : text;
}

export const cursorOf = ({ key }: Group): string => Buffer.from(key, "latin1").toString("base64url");

export const valuesAt = (cursor: string): string[] =>
  Buffer.from(cursor, "base64url").toString().split(END).slice(0, -1);

/** Sums the first `wanted` groups after a cursor, and never keeps more than twice as many. */
export class FirstGroups {
  readonly #wanted: number;
  readonly #afterKey: string;
  readonly #groups = new Map<string, Group>();
  /** Once groups have been dropped, none past this one can be among the first. */
  #lastKey: string | undefined;

  constructor(wanted: number, cursor = "") {
    this.#wanted = wanted;
    this.#afterKey = Buffer.from(cursor, "base64url").toString("latin1");
  }

  get isFull(): boolean {
    return this.#groups.size >= this.#wanted;
  }

  /** May keep `sums`, and add to it. */
  add(values: Group["values"], sums: Sums): void {
    const key = keyOf(values);
    if (key <= this.#afterKey || (this.#lastKey !== undefined && key > this.#lastKey)) return;
    const group = this.#groups.get(key);
    if (group) return addSums(group.sums, sums);
    this.#groups.set(key, { key, values, sums });
    if (this.#groups.size < 2 * this.#wanted) return;
    const keys = [...this.#groups.keys()].sort();
    for (const dropped of keys.slice(this.#wanted)) this.#groups.delete(dropped);
    this.#lastKey = keys[this.#wanted - 1];
  }

  inOrder(): Group[] {
    const keys = [...this.#groups.keys()].sort().slice(0, this.#wanted);
    return keys.map((key) => this.#groups.get(key) as Group);
  }
}
