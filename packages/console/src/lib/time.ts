// Times are shown in UTC, as the ledger's days and periods are.
export const DAY_MS = 86_400_000;

const formatOf = (options: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat("en-US", { timeZone: "UTC", hourCycle: "h23", ...options });

const DAY = formatOf({ month: "short", day: "numeric" });
const DAY_AND_YEAR = formatOf({ month: "short", day: "numeric", year: "numeric" });
const CLOCK = formatOf({ hour: "2-digit", minute: "2-digit", second: "2-digit" });

export function day(time: string | number): string {
  const date = new Date(time);
  return (date.getUTCFullYear() === new Date().getUTCFullYear() ? DAY : DAY_AND_YEAR).format(date);
}

/** A midnight, such as a period's end, is only its day. */
export const moment = (time: string) =>
  Date.parse(time) % DAY_MS === 0 ? day(time) : `${day(time)}, ${CLOCK.format(new Date(time))}`;

const isoDay = (ms: number) => new Date(ms).toISOString().slice(0, 10);

export const today = () => isoDay(Date.now());

export const daysAfter = (date: string, days: number) => isoDay(Date.parse(date) + days * DAY_MS);

export function duration(ms: number): string {
  if (ms < 1000) return `${Math.round(ms)} ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)} s`;
  return ms < 3_600_000 ? `${Math.round(ms / 60_000)} min` : `${Math.round(ms / 3_600_000)} h`;
}

export const isPast = (time: string | null | undefined) => Boolean(time && Date.parse(time) <= Date.now());
