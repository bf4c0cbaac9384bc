const DAY_MS = 86_400_000;

/** How long things are kept. */
export const RETENTION_MS = {
  /** At most. */
  pass: DAY_MS,
  /** From when it expires. */
  approval: 30 * DAY_MS,
  /** From its last refresh. */
  connection: 90 * DAY_MS,
  /** Longer than a connection can be idle, since clients keep their id and do not expect to lose it. */
  usedClient: 400 * DAY_MS,
  unusedClient: 30 * DAY_MS,
};
