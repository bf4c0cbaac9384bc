import type { ToolSource } from "@tollway/tools";

/** Lets one catalog after another use a source whose settings are the same, so that its program is not restarted. */
export class KeptSources {
  readonly #open = new Map<string, { opening: Promise<ToolSource>; users: number }>();

  /** The source is closed with its last user. */
  async share(settings: unknown, open: () => Promise<ToolSource>): Promise<ToolSource> {
    const key = JSON.stringify(settings);
    const kept = this.#open.get(key) ?? { opening: open(), users: 0 };
    this.#open.set(key, kept);
    kept.users++;
    const source = await kept.opening.catch((error: unknown) => {
      this.#open.delete(key);
      throw error;
    });
    const release = async () => {
      if (--kept.users > 0) return;
      this.#open.delete(key);
      await source.close?.();
    };
    let closing: Promise<void> | undefined;
    // A copy would lose the getters by which a live source tells of its changes.
    return Object.assign(Object.create(source) as ToolSource, { close: () => (closing ??= release()) });
  }
}
